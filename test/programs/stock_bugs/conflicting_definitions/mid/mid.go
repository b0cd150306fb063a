// Package mid stands between main and the holder of an instantiation.
package mid

import "programs/stock_bugs/conflicting_definitions/core"

func Inlined(p *int) bool { return core.Inlined(p) }

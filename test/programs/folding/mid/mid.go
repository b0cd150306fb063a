// Package mid stands between main and core.
package mid

import "programs/folding/core"

type A = core.A

//go:noinline
func Use() bool { return core.Use() }

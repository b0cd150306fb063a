// Package left hides instantiations behind functions small enough to inline.
package left

import "programs/late_instantiations/core"

type (
	keeper struct{}
	bumper struct{}
	inner  struct{ *keeper }
)

func (keeper) Visit(p *int) { core.Keep(p) }
func (bumper) Visit(p *int) { *p++ }

func Read(p *int) int          { return core.Read(p) }
func Keep(p *int)              { core.Keep(p) }
func Same(p *int) *int         { return core.Same(p) }
func KeepTarget(p **int)       { core.KeepTarget(p) }
func Wide(p *int64)            { core.KeepIfWide(p) }
func Narrow(p *int8)           { core.KeepIfWide(p) }
func Getter(p *int) func() int { return core.Getter(p) }
func Ping(p, q *int)           { core.Ping(p, q, 3) }
func VisitKeep(p *int)         { core.Visit(inner{&keeper{}}, p) }
func VisitBump(p *int)         { core.Visit(bumper{}, p) }
func VisitLater(p *int)        { core.VisitLater(&keeper{}, p) }
func KeepEach(p, q *int)       { core.KeepEach(p, q) }
func KeepWith(p, q *int) int   { return core.Cell[int]{P: p}.KeepWith(q) }
func Keeper() func(*int)       { return core.Keep[int] }

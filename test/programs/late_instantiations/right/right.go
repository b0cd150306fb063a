// Package right shares some instantiations with package left, and nests others.
package right

import "programs/late_instantiations/core"

type relay struct{}

func (relay) Visit(p *int) { store(p) }

func store(p *int) {
	c := new(core.Cell[int])
	c.Store(p)
	core.Kept = append(core.Kept, c)
}

func Keep(p *int)  { core.Keep(p) }
func Relay(p *int) { core.Visit(relay{}, p) }

func Sum(p, q *int) (sum int) {
	for r := range core.Each(p, q) {
		sum += core.Read(r)
	}
	return sum
}

func Boxed(p *uint16) any { return &core.Cell[uint16]{P: p} }

// Package top joins left and right without naming any generic.
package top

import (
	"programs/late_instantiations/left"
	"programs/late_instantiations/right"
)

func Keep(p *int) { left.Keep(p) }

func Both(p, q *int) {
	left.VisitKeep(p)
	right.Relay(q)
}

type Embeds struct{ *Plain }

type Plain struct{}

func (Plain) Keep(p *int) { left.KeepTarget(&p) }

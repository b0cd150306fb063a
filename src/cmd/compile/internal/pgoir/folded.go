// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// A profile names a function that the linker folded F[go.folded.N]. Which
// instantiations that stood for is not known here, so it is taken for each of them.

package pgoir

import (
	"maps"
	"slices"
	"strings"

	"cmd/internal/objabi"
	"cmd/internal/pgo"
)

// Named returns the nodes that a profile means by name.
func (g *IRGraph) Named(name string) []*IRNode {
	if !strings.Contains(name, "["+objabi.Folded) {
		if node := g.IRNodes[name]; node != nil {
			return []*IRNode{node}
		}
		return nil
	}
	if g.instances == nil {
		g.instances = map[string][]*IRNode{}
		for _, name := range slices.Sorted(maps.Keys(g.IRNodes)) {
			generic := objabi.WithTypeArgs(name, "")
			g.instances[generic] = append(g.instances[generic], g.IRNodes[name])
		}
	}
	return g.instances[objabi.WithTypeArgs(name, "")]
}

// unfoldCallers returns the edges whose callers are in g, by their names there.
func (g *IRGraph) unfoldCallers(edges pgo.NamedEdgeMap) pgo.NamedEdgeMap {
	unfolded := pgo.NamedEdgeMap{Weight: map[pgo.NamedCallEdge]int64{}}
	for _, edge := range edges.ByWeight {
		weight := edges.Weight[edge]
		for _, caller := range g.Named(edge.CallerName) {
			edge.CallerName = caller.Name()
			unfolded.ByWeight = append(unfolded.ByWeight, edge)
			unfolded.Weight[edge] += weight
		}
	}
	return unfolded
}

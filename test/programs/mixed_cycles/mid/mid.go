// Package mid hides the package that sees the cycle from main's imports.
package mid

import "programs/mixed_cycles/tree"

type (
	Plain = tree.Plain
	Node  = tree.Node
)

func Depth[N tree.Visitor[N]](n N) (depth int) {
	tree.Walk(n, nil, &depth)
	return depth
}

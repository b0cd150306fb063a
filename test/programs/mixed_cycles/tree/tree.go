// Package tree has generics that are recursive with its plain methods. Only
// this package can see that path flows nowhere but to the result, and only an
// importer could keep the Scope on the stack.
package tree

type Scope struct{ Depth *int }

type Node struct{ Kids []*Node }

type Visitor[N any] interface {
	Children() []N
	Visit(path *Scope)
	Enter(*Scope) *Scope
}

//go:noinline
func Walk[N Visitor[N]](n N, path *Scope, depth *int) *Scope {
	for _, kid := range n.Children() {
		kid.Visit(path)
		*kid.Enter(&Scope{depth}).Depth++
	}
	grow(500)
	return path
}

func (n *Node) Children() []*Node { return n.Kids }

//go:noinline
func (n *Node) Visit(path *Scope) { Walk(n, path, new(int)) }

//go:noinline
func (n *Node) Enter(s *Scope) *Scope {
	Walk(n, nil, new(int))
	return s
}

//go:noinline
func grow(depth int) int {
	var pad [64]int
	if depth == 0 {
		return 0
	}
	pad[depth%len(pad)] = depth
	return grow(depth-1) + pad[1]
}

type Plain struct{ V int }

// Intact is not generic, and is inlined into wrappers that importers compile.
func (p *Plain) Intact() bool { return Walk[*Node](leaf, &Scope{&p.V}, nil).Depth == &p.V }

var leaf = &Node{}

// Generic methods across packages: unexported ones behind exported ones, equal
// names in different packages, promotion, and instantiations that several
// packages share.
package main

import (
	"fmt"

	"programs/generic_methods_imported/mid"
	"programs/generic_methods_imported/seq"
)

type outer struct{ *mid.Wrapped }

func (outer) tag[T any](T) string { return "main" }

type label string

func twice[E any](s seq.Seq[E]) mid.Pairs[E] {
	apply := s.Map[[2]E]
	return apply(func(e E) [2]E { return [2]E{e, e} })
}

func main() {
	words := seq.Of("a", "bcd")
	fmt.Println(mid.Lengths(words), twice(words), twice(seq.Of(1)).Map(func(p [2]int) int { return p[0] + p[1] }))

	o := outer{&mid.Wrapped{Tagger: seq.Tagger{Name: "first"}}}
	fmt.Println(o.tag(1), "/", o.Both(1), "/", o.Tag(o), "/", mid.Tag(*o.Wrapped, 1))

	value, fixed := o.Value[label](), seq.Fixed(o.Tagger)
	o.Rename(label("second"))
	fmt.Println(value(""), "/", fixed(0), "/", seq.Expr[[]label]()(&o.Tagger, nil))
	mid.Renamer(o.Wrapped)("third")
	fmt.Println(o.Name)
	outer.Rename(o, "fourth")
	fmt.Println(o.Name)

	var open seq.Open
	grow := open.Grow[int]
	fmt.Println(grow(1), open.Grow(2), (*seq.Open).Grow(&open, 3), seq.Hidden().Grow(4))

	fmt.Println(seq.Unexported(o.Tagger), o.Same(struct{ x int }{}, seq.Sample()), o.Same(struct{ x int }{}, struct{ x int }{}))
}

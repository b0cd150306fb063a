// Package mid embeds, aliases and instantiates the types of package seq.
package mid

import "programs/generic_methods_imported/seq"

type Wrapped struct {
	Pad int
	seq.Tagger
}

func (Wrapped) tag[T any](T) string { return "mid" }

func (w Wrapped) Both[T any](x T) string { return w.tag(x) + ", " + w.Tag(x) }

type Pairs[E any] = seq.Seq[[2]E]

func Lengths(s seq.Seq[string]) seq.Seq[uint16] {
	return s.Map(func(s string) uint16 { return uint16(len(s)) })
}

func Renamer(w *Wrapped) func(string) { return w.Rename[string] }

var Tag = Wrapped.Tag[float32]

// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// The export data of a Generic.

import (
	"internal/pkgbits"

	"cmd/compile/internal/ir"
)

// A layoutCodec writes or reads each layout once, and after that its index.
type layoutCodec struct {
	indexes map[*layout]int
	layouts []*layout
}

func (c *layoutCodec) write(w *pkgbits.Encoder, l *layout) {
	if !w.Bool(l != nil) {
		return
	}
	if index, ok := c.indexes[l]; w.Bool(ok) {
		w.Len(index)
		return
	}
	w.Len(int(l.kind))
	w.Int64(l.number)
	w.Len(len(l.elems))
	for _, elem := range l.elems {
		c.write(w, elem)
	}
	c.indexes[l] = len(c.indexes)
}

func (c *layoutCodec) read(r *pkgbits.Decoder) *layout {
	if !r.Bool() {
		return nil
	}
	if r.Bool() {
		return c.layouts[r.Len()]
	}
	kind, number, elems := layoutKind(r.Len()), r.Int64(), make([]*layout, r.Len())
	for i := range elems {
		elems[i] = c.read(r)
	}
	l := internLayout(kind, number, elems...)
	c.layouts = append(c.layouts, l)
	return l
}

// Encode writes what the importers of g need.
func (g *Generic) Encode(w *pkgbits.Encoder) {
	layouts := layoutCodec{indexes: map[*layout]int{}}
	w.Len(len(g.plan))
	for _, e := range g.plan {
		w.Len(int(e.kind))
		layouts.write(w, e.typ)
		layouts.write(w, e.results)
		layouts.write(w, e.frame)
		w.Len(e.number)
		if w.Bool(e.value != nil) {
			w.Value(e.value)
		}
		if source := e.closure; w.Bool(source != nil) {
			w.String(source.pkgPath)
			w.String(source.name)
			w.String(source.filename)
			w.String(source.absFilename)
			w.Uint(source.line)
		}
	}
	w.Len(len(g.bodies))
	for _, body := range g.bodies {
		layouts.write(w, body.arguments)
		w.Bool(body.hasFrame)
		w.Strings(body.escapeTags)
		if w.Bool(body.inl != nil) {
			w.Len(int(body.inl.Cost))
			w.Bool(body.inl.CanDelayResults)
		}
	}
}

// Decode reads what Encode wrote.
func (g *Generic) Decode(r *pkgbits.Decoder) {
	var layouts layoutCodec
	g.plan = make([]entry, r.Len())
	for i := range g.plan {
		e := entry{kind: entryKind(r.Len()), typ: layouts.read(r), results: layouts.read(r), frame: layouts.read(r), number: r.Len()}
		if r.Bool() {
			e.value = r.Value()
		}
		if r.Bool() {
			e.closure = &closureSource{r.String(), r.String(), r.String(), r.String(), r.Uint()}
		}
		g.plan[i] = e
	}
	for i := range r.Len() {
		body := g.Body(i)
		body.arguments, body.hasFrame, body.escapeTags = layouts.read(r), r.Bool(), r.Strings()
		if r.Bool() {
			body.inl = &ir.Inline{Cost: int32(r.Len()), CanDelayResults: r.Bool()}
		}
	}
}

// Package box allocates on the heap unless it is inlined.
package box

import "unsafe"

type Box struct{ P unsafe.Pointer }

func New(p unsafe.Pointer) *Box { return &Box{p} }

func Same(b *Box) *Box { return b }

// Package core holds instantiations that main needs, and does not import.
package core

import "programs/folding/lib"

type A struct{ N int }

func (*A) Name() string { return "a" }

//go:noinline
func Use() bool { return lib.Even([]*A{nil, nil}) && lib.Ping(new(A), 1) == "a" }

// Instantiations keep their meaning, however many packages hold them and however alike they are.
package main

import (
	"fmt"
	"runtime"

	"programs/folding/lib"
	"programs/folding/mid"
)

type B struct{ N int }

func (*B) Name() string { return "b" }

//go:noinline
func grow(n int) int {
	var pad [64]int
	if n > 0 {
		pad[n%64] = grow(n - 1)
	}
	runtime.KeepAlive(&pad)
	return pad[1]
}

func main() {
	as, bs := []*mid.A{{N: 1}, {N: 2}}, []*B{{3}, {4}, {5}}
	fmt.Println(mid.Use(), lib.Even(as), lib.Even(bs))
	fmt.Println(lib.Ping(as[0], 3), lib.Ping(bs[0], 3))
	for n := range 8 {
		fmt.Print(lib.Pick(n, as).N, lib.Pick(n, bs).N, ";")
	}
	fmt.Println(lib.Lines[*mid.A]())
	fmt.Println(lib.Lines[[]B]())

	local := 1
	moved := lib.Keep(&local, func() { grow(2000) })
	fmt.Println(moved == &local, lib.Keep(uintptr(7), func() {}))
}

// Functions whose machine code shows the calling convention.
package main

import "os"

//go:noinline
func subtract(a, b int) int { return a - b }

//go:noinline
func caller(a, b int) int { return subtract(a, b) + 1 }

// manyInts keeps more values alive than there are registers.
//
//go:noinline
func manyInts(s []int) int {
	var a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p int
	for _, x := range s {
		a, b, c, d, e, f, g, h = a+x, b^a, c+b, d^c, e+d, f^e, g+f, h^g
		i, j, k, l, m, n, o, p = i+h, j^i, k+j, l^k, m+l, n^m, o+n, p^o
	}
	return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p
}

//go:noinline
func manyFloats(s []float64) float64 {
	var a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p float64
	for _, x := range s {
		a, b, c, d, e, f, g, h = a+x, b+a, c+b, d+c, e+d, f+e, g+f, h+g
		i, j, k, l, m, n, o, p = i+h, j+i, k+j, l+k, m+l, n+m, o+n, p+o
	}
	return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p
}

// record fits the register ABI's registers, but is too large for an SSA value.
type record struct{ a, b, c, d, e, f int }

//go:noinline
func consume(tag int, r record) int { return tag + r.f }

// passRecord needs one copy of *r, and no temporary.
//
//go:noinline
func passRecord(r *record) int { return consume(subtract(2, 1), *r) + consume(1, *r) }

//go:noinline
func clearFour(s []int) { clear(s[:4]) }

// clearApart needs one zero for both stores.
//
//go:noinline
func clearApart(a, b *[4]int) { *a, *b = [4]int{}, [4]int{} }

func main() {
	var a, b [4]int
	clearFour(a[:])
	clearApart(&a, &b)
	os.Exit(caller(1, 2) + manyInts(nil) + int(manyFloats(nil)) + passRecord(&record{1, 2, 3, 4, 5, 0}) - 2)
}

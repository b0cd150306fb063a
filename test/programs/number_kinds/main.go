// Operators and conversions at the edges of each kind of number.
package main

import (
	"fmt"
	"math"
)

type integer interface {
	~int8 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

//go:noinline
func ordered[T integer | ~float32 | ~float64](x, y T) {
	fmt.Println(x+y, x-y, x*y, x/y, -x, x < y, x <= y, x > y, x >= y, x == y, x != x, min(x, y), max(y, x), float64(x), float32(y))
}

//go:noinline
func bits[T integer](x, y T, wide int64) {
	ordered(x, y)
	ordered(y, x)
	fmt.Println(x&y, x|y, x^y, x&^y, ^x, int64(x), uint64(x), uint8(x), T(wide), T(uint32(wide)))
	var zero T
	by31, by32, by70 := 31, 32, 70 // vet refuses constants wider than some T; the compiler folds these
	fmt.Println(x%y, x/^zero, x%^zero, x<<1, x>>1, x>>by31, x>>by32, x>>by70, y<<by31, y<<by32, y<<y, x>>y, x>>uint8(wide))
	fmt.Println(failure(func() { x /= zero }), failure(func() { x %= zero }), failure(func() { x >>= wide }), failure(func() { y <<= x }), x, y)
}

func failure(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}

//go:noinline
func equal[T comparable](x, y T) bool { return x == y }

func main() {
	const wide = -1<<40 - 7
	bits[int8](math.MinInt8, 3, wide)
	bits[int32](math.MinInt32, 3, wide)
	bits[int64](math.MinInt64, 3, wide)
	bits[uint8](math.MaxUint8, 3, wide)
	bits[uint16](math.MaxUint16, 3, wide)
	bits[uint32](math.MaxUint32, 3, wide)
	bits[uint64](math.MaxUint64, 3, wide)
	ordered(math.NaN(), 1)
	ordered(math.Copysign(0, -1), 0)
	ordered[float32](-1.5, 2)
	ordered[float32](1<<24, 1)
	ordered[float32](math.MaxFloat32, 0)
	type padded struct{ _ byte }
	fmt.Println(equal(true, false), equal([1]int8{-1}, [1]int8{-1}), equal(padded{}, padded{}), equal([2]byte{1, 2}, [2]byte{1, 3}))
}

// Package hot has a generic that is too large to inline without a profile.
package hot

func Mix[T ~uint32 | ~uint64](x T) T {
	if x == 0 {
		return 1 // never reached by the tests
	}
	for range 4 {
		x ^= x << 13
		x ^= x >> 7
		x ^= x << 17
		x += x<<3 ^ x>>5 ^ x<<9 ^ x>>11
		x -= x<<2 ^ x>>6 ^ x<<10 ^ x>>12
		x ^= x<<4 + x>>8 + x<<14 + x>>15
		x += x<<1 ^ x>>2 ^ x<<18 ^ x>>19
	}
	return x | 1
}

//go:noinline
func Spin(n int) (x uint64) {
	x = 1
	for range n {
		x = Mix(x)
	}
	return x
}

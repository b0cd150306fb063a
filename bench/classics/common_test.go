package classics

// sink keeps the result of every timed call alive.
var sink int

// shuffled returns the n numbers from 1000 up, in a fixed order; n is a power
// of two. They are large enough that storing one in an interface allocates.
func shuffled(n int) []int {
	out := make([]int, n)
	x := 0
	for i := range out {
		x = (x*37 + 11) % n // has full period
		out[i] = 1000 + x
	}
	return out
}

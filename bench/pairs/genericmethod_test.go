// A method of a plain type has a type parameter of its own and is instantiated
// with two types of the same shape. A body shared by both looks up Accept in
// its dictionary for every row; the concrete methods inline the two tests.

package pairs

import "testing"

type rowFilter interface {
	Accept(v uint32) bool
}

type atLeast struct{ bound uint32 }

func (f atLeast) Accept(v uint32) bool { return v >= f.bound }

type lessThan struct{ bound uint32 }

func (f lessThan) Accept(v uint32) bool { return v < f.bound }

type column struct{ vals []uint32 }

// narrow appends to dst those of rows whose value f accepts.
func (c column) narrow[F rowFilter](dst, rows []int32, f F) []int32 {
	for _, r := range rows {
		if f.Accept(c.vals[r]) {
			dst = append(dst, r)
		}
	}
	return dst
}

func (c column) narrowAtLeast(dst, rows []int32, f atLeast) []int32 {
	for _, r := range rows {
		if f.Accept(c.vals[r]) {
			dst = append(dst, r)
		}
	}
	return dst
}

func (c column) narrowLessThan(dst, rows []int32, f lessThan) []int32 {
	for _, r := range rows {
		if f.Accept(c.vals[r]) {
			dst = append(dst, r)
		}
	}
	return dst
}

//go:noinline
func genericMethodGeneric(c column, buf, rows []int32, lo, hi uint32) uint64 {
	rows = c.narrow(buf[:0], rows, atLeast{lo})
	rows = c.narrow(buf[:0], rows, lessThan{hi})
	var sum uint64
	for _, r := range rows {
		sum = sum*31 + uint64(r)
	}
	return sum
}

//go:noinline
func genericMethodHand(c column, buf, rows []int32, lo, hi uint32) uint64 {
	rows = c.narrowAtLeast(buf[:0], rows, atLeast{lo})
	rows = c.narrowLessThan(buf[:0], rows, lessThan{hi})
	var sum uint64
	for _, r := range rows {
		sum = sum*31 + uint64(r)
	}
	return sum
}

func genericMethodInput() (c column, buf, rows []int32, lo, hi uint32) {
	for i, w := range words(7, 1024) {
		c.vals = append(c.vals, uint32(w%1000))
		rows = append(rows, int32(i))
	}
	return c, make([]int32, len(rows)), rows, 100, 900
}

func TestGenericMethod(t *testing.T) {
	c, buf, rows, lo, hi := genericMethodInput()
	var want uint64
	for i, v := range c.vals {
		if lo <= v && v < hi {
			want = want*31 + uint64(i)
		}
	}
	if g, h := genericMethodGeneric(c, buf, rows, lo, hi), genericMethodHand(c, buf, rows, lo, hi); g != want || h != want || want == 0 {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
}

func BenchmarkGenericMethod(b *testing.B) {
	c, buf, rows, lo, hi := genericMethodInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += genericMethodGeneric(c, buf, rows, lo, hi)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += genericMethodHand(c, buf, rows, lo, hi)
		}
	})
}

// A control: a scalar loop builds order-preserving keys, branching on the size
// and signedness of its element type. The underlying type settles both, so the
// branches should fold away even in a body shared by types of one shape.

package pairs

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"
	"unsafe"
)

type fixedInt interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func isSigned[T fixedInt]() bool { return ^T(0) < T(1) }

// appendKeys encodes vals so that byte order agrees with numeric order.
func appendKeys[T fixedInt](dst []byte, vals []T) []byte {
	for _, v := range vals {
		u := uint64(v)
		if isSigned[T]() {
			u ^= 1 << (8*unsafe.Sizeof(v) - 1)
		}
		switch unsafe.Sizeof(v) {
		case 1:
			dst = append(dst, byte(u))
		case 2:
			dst = binary.BigEndian.AppendUint16(dst, uint16(u))
		case 4:
			dst = binary.BigEndian.AppendUint32(dst, uint32(u))
		default:
			dst = binary.BigEndian.AppendUint64(dst, u)
		}
	}
	return dst
}

func isSignedInt32() bool { return ^int32(0) < int32(1) }

func appendKeysInt32(dst []byte, vals []int32) []byte {
	for _, v := range vals {
		u := uint64(v)
		if isSignedInt32() {
			u ^= 1 << (8*unsafe.Sizeof(v) - 1)
		}
		switch unsafe.Sizeof(v) {
		case 1:
			dst = append(dst, byte(u))
		case 2:
			dst = binary.BigEndian.AppendUint16(dst, uint16(u))
		case 4:
			dst = binary.BigEndian.AppendUint32(dst, uint32(u))
		default:
			dst = binary.BigEndian.AppendUint64(dst, u)
		}
	}
	return dst
}

//go:noinline
func sizeDispatchGeneric(dst []byte, vals []int32) uint64 {
	return uint64(len(appendKeys(dst[:0], vals)))
}

//go:noinline
func sizeDispatchHand(dst []byte, vals []int32) uint64 {
	return uint64(len(appendKeysInt32(dst[:0], vals)))
}

func sizeDispatchInput() (dst []byte, vals []int32) {
	for _, w := range words(10, 2048) {
		vals = append(vals, int32(w))
	}
	return make([]byte, 4*len(vals)), vals
}

func TestSizeDispatch(t *testing.T) {
	gdst, vals := sizeDispatchInput()
	hdst, _ := sizeDispatchInput()
	var want []byte
	for _, v := range vals {
		u := int64(v) - math.MinInt32
		want = append(want, byte(u>>24), byte(u>>16), byte(u>>8), byte(u))
	}
	if g, h := sizeDispatchGeneric(gdst, vals), sizeDispatchHand(hdst, vals); g != h || g != uint64(len(want)) {
		t.Errorf("bytes written: generic %d, hand %d, want %d", g, h, len(want))
	}
	if !bytes.Equal(gdst, want) || !bytes.Equal(hdst, want) {
		t.Error("output is not the offset big-endian encoding of the input")
	}
}

func BenchmarkSizeDispatch(b *testing.B) {
	dst, vals := sizeDispatchInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += sizeDispatchGeneric(dst, vals)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += sizeDispatchHand(dst, vals)
		}
	})
}

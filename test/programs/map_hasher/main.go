// A generic that borrows the runtime's hash function for K from the type
// descriptor of map[K]struct{}, as third-party hash tables do, and the equality
// function from the descriptor of K.
package main

import (
	"fmt"
	"strings"
	"unsafe"
)

// descriptor has the layout of the start of every type descriptor.
type descriptor struct {
	_     [2]uintptr
	_     [2]uint32
	equal func(p, q unsafe.Pointer) bool
	_     unsafe.Pointer
	_     [2]int32
}

// mapDescriptor has the layout of the start of a map type's descriptor.
type mapDescriptor struct {
	_    descriptor
	key  *descriptor
	_    [2]*descriptor
	hash func(key unsafe.Pointer, seed uintptr) uintptr
}

func describe[K comparable]() *mapDescriptor {
	var m any = map[K]struct{}(nil)
	return *(**mapDescriptor)(unsafe.Pointer(&m))
}

type set[K comparable] struct {
	hash    func(unsafe.Pointer, uintptr) uintptr
	equal   func(p, q unsafe.Pointer) bool
	buckets [64][]K
}

func newSet[K comparable]() *set[K] {
	return &set[K]{hash: describe[K]().hash, equal: describe[K]().key.equal}
}

// add reports whether k is new.
func (s *set[K]) add(k K) bool {
	bucket := &s.buckets[s.hash(unsafe.Pointer(&k), 1)%uintptr(len(s.buckets))]
	for i := range *bucket {
		if s.equal(unsafe.Pointer(&k), unsafe.Pointer(&(*bucket)[i])) {
			return false
		}
	}
	*bucket = append(*bucket, k)
	return true
}

func check[K comparable](keys ...K) {
	s := newSet[K]()
	var added []bool
	for _, k := range keys {
		added = append(added, s.add(k))
	}
	fmt.Printf("%T %v\n", keys, added)
}

type record struct {
	id   uint8
	name string
	size float64
}

type pair[A, B comparable] struct {
	a A
	b B
}

func main() {
	ab := strings.Clone("ab")
	p, q := new(int), new(int)
	check(1, 2, 1)
	check("ab", "a", ab)
	check(p, q, p)
	check([3]byte{1}, [3]byte{2}, [3]byte{1})
	check([5]int64{1}, [5]int64{2}, [5]int64{1})
	check([2]string{"ab"}, [2]string{1: "ab"}, [2]string{ab})
	check(record{1, "ab", 2}, record{1, "ab", 3}, record{1, ab, 2})
	check(pair[int8, string]{1, "ab"}, pair[int8, string]{2, "ab"}, pair[int8, string]{1, ab})
	check[any](1, int8(1), 1, "ab", ab)
	check(struct{}{}, struct{}{})
}

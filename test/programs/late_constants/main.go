// Expressions that are constant only once the type arguments are known. They
// wrap around and panic at run time, as any non-constant expression does, and
// are never a compile error.
package main

import (
	"fmt"
	"math"
	"unsafe"
)

type integer interface {
	~int8 | ~uint8 | ~int32 | ~int64 | ~uint64
}

func try(what string, f func() any) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Println(what, "panics:", r)
		}
	}()
	fmt.Println(what, f())
}

func sizes[T any]() {
	var x T
	var four [4]byte
	fmt.Printf("sizes of %T\n", x)
	try("divide", func() any { return 64 / unsafe.Sizeof(x) })
	try("remainder", func() any {
		if 7%unsafe.Sizeof(x) == 0 {
			return "none"
		}
		return "some"
	})
	try("index", func() any { return four[unsafe.Sizeof(x)] })
	try("string index", func() any { return "abcd"[unsafe.Sizeof(x)] })
	try("slice", func() any { return four[unsafe.Sizeof(x):2] })
	try("make", func() any { return len(make([]byte, int(unsafe.Sizeof(x))-1)) })
	try("make cap", func() any { return cap(make([]byte, 2, unsafe.Sizeof(x))) })
	try("shift", func() any { return 1 << (int(unsafe.Sizeof(x)) - 1) })
	try("wrap", func() any { return uint8(unsafe.Sizeof(x)*100 - 1) })
	try("keys", func() any { return len(map[uintptr]bool{unsafe.Sizeof(x): true, 1: true, 8: true}) })
	try("offset", func() any {
		var s struct {
			b byte
			t T
			c byte
		}
		return unsafe.Offsetof(s.c) - unsafe.Offsetof(s.t) + uintptr(s.b)
	})
}

func arrays[A [0]int | [2]int | [5]int]() {
	var a A
	fmt.Printf("arrays of %T\n", a)
	try("last", func() any { return a[len(a)-1] })
	try("divide", func() any { return 10 / len(a) })
	try("convert", func() any { return A([]int{1, 2, 3}) })
	try("nil pointer", func() any { var p *A; return len(*p) })
	try("call", func() any {
		calls := 0
		if len(func() A { calls++; return a }()) == 2 {
			calls += 10
		}
		return calls
	})
	switch len(a) {
	case cap(a) - 1:
		fmt.Println("never")
	case 2, cap(a):
		fmt.Println("first match")
	case 5:
		fmt.Println("second match")
	}
}

// branches records the outcome of conditions that overflow some types.
func branches[T integer]() (s string) {
	if ^T(0) < 0 {
		s += " signed"
	}
	if T(127)+T(1) < 0 {
		s += " add"
	}
	if T(0)-T(1) > 0 {
		s += " sub"
	}
	if -T(1) > 0 {
		s += " neg"
	}
	if T(16)*T(16) == 0 {
		s += " mul"
	}
	if T(1)<<7>>7 != 1 {
		s += " shl7"
	}
	if T(1)<<(8*unsafe.Sizeof(T(0))-1) < 0 {
		s += " top"
	}
	if T(1)<<(8*unsafe.Sizeof(T(0))) == 0 {
		s += " out"
	}
	if ^T(0)>>(16*unsafe.Sizeof(T(0))) != 0 {
		s += " shr"
	}
	if ^T(6)/T(2) == ^T(2) {
		s += " quo"
	}
	if ^T(6)%T(2) == ^T(0) {
		s += " rem"
	}
	if ^T(127)/^T(0) == ^T(127) {
		s += " minquo"
	}
	if uint8(^T(0)) == 255 && int8(^T(0)) == -1 {
		s += " narrow"
	}
	if uint64(^T(0)) == math.MaxUint64 {
		s += " widen"
	}
	if ^T(0)&^T(5)^T(2)|T(1) == ^T(6) {
		s += " bits"
	}
	if T(7.0)/2.0 == 3 && T('a') == 97 && T(1e2) == 100+0i {
		s += " untyped"
	}
	return s
}

func numbers[T int8 | float32 | float64]() {
	fmt.Printf("numbers of %T\n", T(0))
	try("half", func() any { return T(1)/T(2) == 0 })
	try("by zero", func() any { return T(1) / T(0) })
	try("negated zero", func() any { return math.Signbit(float64(-T(0))) })
	try("truncated", func() any {
		if int(T(7)/T(2)*T(2)) == 7 {
			return "exact"
		}
		return "rounded"
	})
}

func rounds[F float32 | float64]() bool { return F(1<<24)+F(1) == F(1<<24) }

func text[S string | []byte]() (int, byte) { return len(S("héllo")), S("abc")[1] }

func digit[T uint8 | uint64]() any { return "0123456789"[^T(0)] }

func main() {
	sizes[struct{}]()
	sizes[byte]()
	sizes[[8]byte]()
	arrays[[0]int]()
	arrays[[2]int]()
	arrays[[5]int]()
	fmt.Println("int8" + branches[int8]())
	fmt.Println("uint8" + branches[uint8]())
	fmt.Println("int32" + branches[int32]())
	fmt.Println("int64" + branches[int64]())
	fmt.Println("uint64" + branches[uint64]())
	numbers[int8]()
	numbers[float32]()
	fmt.Println(rounds[float32](), rounds[float64]())
	fmt.Println(text[string]())
	fmt.Println(text[[]byte]())
	try("digit", digit[uint8])
	try("digit", digit[uint64])
}

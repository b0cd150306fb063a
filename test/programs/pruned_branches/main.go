// Branches that the type arguments rule out, holding closures, labels, defers,
// range-over-func loops and address-taking. What remains must behave as if the
// condition had been tested at run time.
package main

import (
	"fmt"
	"slices"
	"unsafe"
)

var (
	kept  any
	trace []string
)

func note(s string) bool { trace = append(trace, s); return true }

func address[T any](x T) (r T) {
	if unsafe.Sizeof(x) == 1 {
		kept = &r
	}
	get := func() T { return x }
	if unsafe.Sizeof(x) == 2 {
		func() { kept = &x }()
	}
	return get()
}

func reassigned[T any]() int {
	n := 1
	f := func() int { return n }
	if unsafe.Sizeof(*new(T)) == 1 {
		n = 2
	} else if unsafe.Sizeof(*new(T)) == 2 {
		f = func() int { return -n }
	}
	return f()
}

func jumps[T any](x T) (n int) {
again:
	n++
	if unsafe.Sizeof(x) == 1 {
		if n < 3 {
			goto again
		}
		goto done
	}
outer:
	for range 3 {
		for range 3 {
			n += 10
			if unsafe.Sizeof(x) == 2 {
				continue outer
			}
			switch unsafe.Sizeof(x) {
			case 4:
				break outer
			}
		}
	}
done:
	return n
}

func deferred[T any](x T) (s string) {
	if unsafe.Sizeof(x) == 1 {
		defer func() { s += fmt.Sprint(" recovered ", recover()) }()
		panic("small")
	}
	return "plain"
}

func ranges[T any](x T) (s string) {
	for v := range slices.Values([]string{"a", "b", "c"}) {
		if unsafe.Sizeof(x) == 1 {
			defer func() { s += v }()
			continue
		}
		if unsafe.Sizeof(x) == 2 {
			return "early " + v
		}
		if unsafe.Sizeof(x) == 4 {
			break
		}
		s += v
	}
	return s + "."
}

func onlyReturn[T any](x T) string {
	switch unsafe.Sizeof(x) {
	case 1:
		return "one"
	case 2, 4:
		return "few"
	default:
		return "many"
	}
}

func noReturn[T any](x T) string {
	if unsafe.Sizeof(x) == 8 {
		panic("no result")
	}
	return "result"
}

func falls[T any](x T) (s string) {
	switch unsafe.Sizeof(x) {
	case 1:
		s += "1"
		fallthrough
	case 2:
		s += "2"
		if len(s) == 1 {
			break
		}
		fallthrough
	default:
		s += "d"
		fallthrough
	case 4:
		s += "4"
	}
	return s
}

func breaks[T any](x T, stop bool) (s string) {
choice:
	switch {
	case unsafe.Sizeof(x) < 2:
		for {
			if stop {
				break choice
			}
			//lint:ignore SA4004 only the break leaves the switch
			return "returned"
		}
	case unsafe.Sizeof(x) < 8:
		if stop {
			break
		}
		s = "ran "
	}
	return s + "after"
}

func effects[T any](x T) []string {
	trace = nil
	if note("init"); unsafe.Sizeof(x) == 1 {
		note("then")
	}
	if unsafe.Sizeof(x) == 2 && note("and") {
		note("both")
	}
	if unsafe.Sizeof(x) == 2 || func() bool { return note("or") }() {
		note("either")
	}
	if note("left") && unsafe.Sizeof(x) == 4 {
		note("right")
	}
	switch note("tag"); {
	case unsafe.Sizeof(x) == 1:
	case note("case") && unsafe.Sizeof(x) == 2, unsafe.Sizeof(x) == 4:
		note("body")
	}
	return trace
}

func loopVars[T any](x T) (out []int) {
	var ps []*int
	for i := 0; i < 2; i++ {
		if unsafe.Sizeof(x) == 1 {
			ps = append(ps, &i)
		} else {
			out = append(out, -i)
		}
	}
	for _, p := range ps {
		out = append(out, *p)
	}
	return out
}

func all[T any](x T) {
	fmt.Printf("%T\n", x)
	kept = nil
	fmt.Println(address(x), kept != nil, reassigned[T](), jumps(x), deferred(x), ranges(x))
	fmt.Println(onlyReturn(x), falls(x), breaks(x, true), breaks(x, false), loopVars(x))
	fmt.Println(effects(x))
	defer func() { fmt.Println(recover()) }()
	fmt.Println(noReturn(x))
}

var initial = onlyReturn(int16(0)) + falls(int8(0))

func main() {
	all(int8(1))
	all(int16(2))
	all(int32(4))
	all(int64(8))
	fmt.Println(initial)
}

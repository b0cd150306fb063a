// ABI0 assembly may overwrite every register, and call back into Go.
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

// scramble fills R14 and X15 with ones, calls double(n), does so again, and
// returns the result.
func scramble(n int) int

var kept []*[8]int

// double needs g, a zero register, a write barrier and a larger stack.
func double(n int) int {
	if n == 0 {
		runtime.GC()
		return 0
	}
	var zeros [8]int
	kept = append(kept, new([8]int))
	return double(n-1) + 2 + sum(&zeros) + sum(kept[0])
}

//go:noinline
func sum(values *[8]int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
}

var throughValue = scramble

var _ = double // called from assembly

func main() {
	direct := scramble(1000)
	var zeros [8]int
	fmt.Println(direct, sum(&zeros), throughValue(2000), reflect.ValueOf(scramble).Call([]reflect.Value{reflect.ValueOf(3)})[0])
}

// A value of a type parameter that is never read again keeps nothing alive.
package main

import (
	"fmt"
	"runtime"
	"time"
	"weak"
)

type blob struct{ _ [64]byte }

var latest weak.Pointer[blob]

//go:noinline
func newBlob() *blob {
	b := new(blob)
	latest = weak.Make(b)
	return b
}

func report(name string) {
	for tries := 0; tries < 100 && latest.Value() != nil; tries++ {
		time.Sleep(time.Millisecond)
		runtime.GC()
	}
	fmt.Println(name, "collected:", latest.Value() == nil)
}

//go:noinline
func cases[T any](create func() T, use func(T)) {
	for range 2 {
		for range 2 {
			create()
		}
		report("unused result")

		if v := 1; v > 0 {
			x := create()
			use(x)
			report("local of a branch")
		}
	}

	jobs, done := make(chan T), make(chan bool)
	go func() {
		for job := range jobs {
			use(job)
			done <- true
		}
	}()
	jobs <- create()
	<-done
	report("last job of a range")

	more := make(chan T)
	go func() {
		for {
			job := <-more
			done <- true
			use(job)
		}
	}()
	more <- create()
	<-done
	report("last job of a loop")
}

func main() {
	cases(newBlob, func(*blob) {})
	cases(func() [2]*blob { return [2]*blob{1: newBlob()} }, func([2]*blob) {})
}

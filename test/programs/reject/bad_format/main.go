// A mistake inside a generic, which go vet must find.
package main

import "fmt"

func show[T ~string](v T) { fmt.Printf("%d\n", v) }

func main() { show("text") }

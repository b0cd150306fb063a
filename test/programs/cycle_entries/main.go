// Two packages that enter a cycle of generics at different places still link.
package main

import (
	"fmt"

	"programs/cycle_entries/left"
	"programs/cycle_entries/right"
)

func main() { fmt.Println(left.Run(), right.Run()) }

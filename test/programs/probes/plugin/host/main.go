// Loads the plugin that its argument names.
package main

import (
	"fmt"
	"log"
	"os"
	"plugin"

	"programs/probes/plugin/shared"
)

func main() {
	guest, err := plugin.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	stacks, err := guest.Lookup("Stacks")
	if err != nil {
		log.Fatal(err)
	}
	ints, strings := stacks.(func() (any, any))()
	fmt.Println(ints.(*shared.Stack[int]).Push(2), strings.(interface{ Push(string) int }).Push("b"), ints, strings)
}

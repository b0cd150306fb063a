// A plugin that returns instantiations, one of which its host has too.
package main

import "programs/probes/plugin/shared"

func Stacks() (any, any) {
	ints, strings := &shared.Stack[int]{}, &shared.Stack[string]{}
	ints.Push(1)
	strings.Push("a")
	return ints, strings
}

func main() { Stacks() }

// Package left enters the cycle at A.
package left

import "programs/cycle_entries/lib"

func Run() int {
	x, y, z := 1, 2, 3
	return *lib.A(&x, &y, &z)
}

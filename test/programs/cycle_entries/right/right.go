// Package right enters the cycle at D.
package right

import "programs/cycle_entries/lib"

func Run() int {
	x, y, z := 1, 2, 3
	return *lib.D(&x, &y, &z)
}

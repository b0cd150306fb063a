package report

// A benchmark's allocations per operation include its setup, divided by the number
// of iterations. goexp fixes that number for tests, but a program chooses its own,
// as go test does by itself. There a faster mode would seem to allocate less.

// setupExplains reports whether c could differ from the base only because its
// setup was spread over another number of iterations.
func (c *Change) setupExplains() bool {
	base, runs := c.row.pooled, c.row.iterations
	if runs.Most == 0 || c.iterations.Most == 0 {
		return false
	}
	each := func(iterations int) float64 { return 1 / float64(iterations) }

	// The setup is at most all that a sample allocates, and at most what would make
	// the base's samples vary as much as they do.
	setup := base.Median * float64(runs.Most)
	if runs.Fewest < runs.Most {
		setup = min(setup, (base.max()-base.min())/(each(runs.Fewest)-each(runs.Most)))
	}
	least := min(0, setup*(each(c.iterations.Most)-each(runs.Fewest)))
	most := max(0, setup*(each(c.iterations.Fewest)-each(runs.Most)))
	slack := countFloor * base.Median
	change := c.Median - base.Median
	return least-slack <= change && change <= most+slack
}

package measure

import (
	"fmt"
	"log"
	"time"
)

// progress logs how far a list of jobs has got, every so often.
type progress struct {
	activity    string
	total, done int
	left        map[string]int           // jobs, by group
	took        map[string]time.Duration // the last job of each group

	lastJob, lastLog time.Time
}

func newProgress(activity string, jobs []job) *progress {
	now := time.Now()
	p := &progress{activity, len(jobs), 0, map[string]int{}, map[string]time.Duration{}, now, now}
	for _, j := range jobs {
		p.left[j.group]++
	}
	if len(jobs) > 0 {
		log.Printf("%s; leave the machine idle", activity)
	}
	return p
}

func (p *progress) finished(j job) {
	const interval = 15 * time.Second
	now := time.Now()
	p.done++
	p.left[j.group]--
	p.took[j.group], p.lastJob = now.Sub(p.lastJob), now
	if now.Sub(p.lastLog) < interval || p.done == p.total {
		return
	}
	p.lastLog = now
	log.Print(p)
}

// String has an estimate once every group has been timed: one can take a
// thousand times as long as another.
func (p *progress) String() string {
	text := fmt.Sprintf("%s: step %d of %d", p.activity, p.done, p.total)
	if len(p.took) < len(p.left) {
		return text
	}
	var remaining time.Duration
	for group, n := range p.left {
		remaining += time.Duration(n) * p.took[group]
	}
	return fmt.Sprintf("%s, about %s left", text, roughly(remaining))
}

func roughly(d time.Duration) string {
	switch {
	case d < 100*time.Second:
		return fmt.Sprintf("%.0f seconds", d.Seconds())
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	}
	return fmt.Sprintf("%.1f hours", d.Hours())
}

// A generic transaction defers a method call and a closure that rolls back,
// and does its work in a second closure. In a shared body the closures capture
// the dictionary as well as their variables, and call every method through it.

package pairs

import "testing"

type transactional[S any] interface {
	Begin() S
	Apply(delta int64) bool
	Restore(S)
	End()
}

type account struct {
	balance int64
	open    int
}

func (a *account) Begin() int64 {
	a.open++
	return a.balance
}

func (a *account) Apply(delta int64) bool {
	a.balance += delta
	return a.balance >= 0
}

func (a *account) Restore(balance int64) { a.balance = balance }
func (a *account) End()                  { a.open-- }

// transact applies either all of deltas or none, and reports which.
func transact[S any, R transactional[S]](r R, deltas []int64) (ok bool) {
	saved := r.Begin()
	defer r.End()
	defer func() {
		if !ok {
			r.Restore(saved)
		}
	}()
	applyAll := func() bool {
		for _, d := range deltas {
			if !r.Apply(d) {
				return false
			}
		}
		return true
	}
	return applyAll()
}

func transactAccount(r *account, deltas []int64) (ok bool) {
	saved := r.Begin()
	defer r.End()
	defer func() {
		if !ok {
			r.Restore(saved)
		}
	}()
	applyAll := func() bool {
		for _, d := range deltas {
			if !r.Apply(d) {
				return false
			}
		}
		return true
	}
	return applyAll()
}

//go:noinline
func deferClosureGeneric(a *account, batches [][]int64) uint64 {
	a.balance = 0
	var sum uint64
	for _, deltas := range batches {
		if transact(a, deltas) {
			sum = sum*31 + uint64(a.balance)
		}
	}
	return sum
}

//go:noinline
func deferClosureHand(a *account, batches [][]int64) uint64 {
	a.balance = 0
	var sum uint64
	for _, deltas := range batches {
		if transactAccount(a, deltas) {
			sum = sum*31 + uint64(a.balance)
		}
	}
	return sum
}

func deferClosureInput() (*account, [][]int64) {
	var batches [][]int64
	for _, w := range words(12, 256) {
		batches = append(batches, []int64{int64(int8(w)), int64(int8(w >> 8)), int64(int8(w>>16)) - 32})
	}
	return new(account), batches
}

func TestDeferClosure(t *testing.T) {
	a, batches := deferClosureInput()
	var want uint64
	var balance int64
	rollbacks := 0
	for _, d := range batches {
		if balance+min(d[0], d[0]+d[1], d[0]+d[1]+d[2]) < 0 {
			rollbacks++
			continue
		}
		balance += d[0] + d[1] + d[2]
		want = want*31 + uint64(balance)
	}
	if rollbacks == 0 {
		t.Fatal("the input rolls nothing back")
	}
	if g, h := deferClosureGeneric(a, batches), deferClosureHand(a, batches); g != want || h != want || want == 0 {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
	if a.open != 0 {
		t.Errorf("%d transactions left open", a.open)
	}
}

func BenchmarkDeferClosure(b *testing.B) {
	a, batches := deferClosureInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += deferClosureGeneric(a, batches)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += deferClosureHand(a, batches)
		}
	})
}

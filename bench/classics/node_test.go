// A linked list is built, reversed and walked. Generic code finds the type of
// each node that it allocates in a dictionary.

package classics

import "testing"

type node[T any] struct {
	value T
	next  *node[T]
}

func (n *node[T]) push(v T) *node[T] { return &node[T]{v, n} }

func (n *node[T]) reverse() (head *node[T]) {
	for n != nil {
		next := n.next
		n.next = head
		head, n = n, next
	}
	return head
}

//go:noinline
func listOf[T any](values []T) (head *node[T]) {
	for _, v := range values {
		head = head.push(v)
	}
	return head.reverse()
}

type intNode struct {
	value int
	next  *intNode
}

func (n *intNode) push(v int) *intNode { return &intNode{v, n} }

func (n *intNode) reverse() (head *intNode) {
	for n != nil {
		next := n.next
		n.next = head
		head, n = n, next
	}
	return head
}

//go:noinline
func listOfInts(values []int) (head *intNode) {
	for _, v := range values {
		head = head.push(v)
	}
	return head.reverse()
}

//go:noinline
func nodeGeneric(in []int) (sum int) {
	for n := listOf(in); n != nil; n = n.next {
		sum = sum*10 + n.value
	}
	return sum
}

//go:noinline
func nodeHand(in []int) (sum int) {
	for n := listOfInts(in); n != nil; n = n.next {
		sum = sum*10 + n.value
	}
	return sum
}

func TestNode(t *testing.T) {
	in, want := []int{3, 1, 4, 1, 5}, 31415
	if g, h := nodeGeneric(in), nodeHand(in); g != want || h != want {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
}

func BenchmarkNode(b *testing.B) {
	in := shuffled(128)
	b.Run("impl=generic", func(b *testing.B) {
		for range b.N {
			sink += nodeGeneric(in)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		for range b.N {
			sink += nodeHand(in)
		}
	})
}

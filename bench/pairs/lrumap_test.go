// An LRU cache wraps a Go map with comparable keys. It calls no method of a
// type parameter and most of its work is in the runtime's map code, so the
// pair shows what is left: finding the map's type and passing a dictionary.

package pairs

import (
	"slices"
	"testing"
)

type pageKey struct{ file, page uint32 }

type lruEntry[K comparable, V any] struct {
	key        K
	val        V
	prev, next int
}

// lruCache keeps its entries in a ring, most recent first, that starts and
// ends at ring[0]. The capacity of ring bounds the size of the cache.
type lruCache[K comparable, V any] struct {
	index map[K]int
	ring  []lruEntry[K, V]
}

func (c *lruCache[K, V]) reset() {
	clear(c.index)
	c.ring = append(c.ring[:0], lruEntry[K, V]{})
}

func (c *lruCache[K, V]) unlink(i int) {
	e := &c.ring[i]
	c.ring[e.prev].next = e.next
	c.ring[e.next].prev = e.prev
}

func (c *lruCache[K, V]) linkFirst(i int) {
	first := c.ring[0].next
	c.ring[i].prev, c.ring[i].next = 0, first
	c.ring[0].next, c.ring[first].prev = i, i
}

func (c *lruCache[K, V]) get(key K) (V, bool) {
	i, ok := c.index[key]
	if !ok {
		var zero V
		return zero, false
	}
	c.unlink(i)
	c.linkFirst(i)
	return c.ring[i].val, true
}

// add stores a key that is not in the cache, evicting the oldest if need be.
func (c *lruCache[K, V]) add(key K, val V) {
	i := len(c.ring)
	if i < cap(c.ring) {
		c.ring = c.ring[:i+1]
	} else {
		i = c.ring[0].prev
		c.unlink(i)
		delete(c.index, c.ring[i].key)
	}
	c.ring[i] = lruEntry[K, V]{key: key, val: val}
	c.index[key] = i
	c.linkFirst(i)
}

type pageEntry struct {
	key        pageKey
	val        uint64
	prev, next int
}

type pageCache struct {
	index map[pageKey]int
	ring  []pageEntry
}

func (c *pageCache) reset() {
	clear(c.index)
	c.ring = append(c.ring[:0], pageEntry{})
}

func (c *pageCache) unlink(i int) {
	e := &c.ring[i]
	c.ring[e.prev].next = e.next
	c.ring[e.next].prev = e.prev
}

func (c *pageCache) linkFirst(i int) {
	first := c.ring[0].next
	c.ring[i].prev, c.ring[i].next = 0, first
	c.ring[0].next, c.ring[first].prev = i, i
}

func (c *pageCache) get(key pageKey) (uint64, bool) {
	i, ok := c.index[key]
	if !ok {
		var zero uint64
		return zero, false
	}
	c.unlink(i)
	c.linkFirst(i)
	return c.ring[i].val, true
}

func (c *pageCache) add(key pageKey, val uint64) {
	i := len(c.ring)
	if i < cap(c.ring) {
		c.ring = c.ring[:i+1]
	} else {
		i = c.ring[0].prev
		c.unlink(i)
		delete(c.index, c.ring[i].key)
	}
	c.ring[i] = pageEntry{key: key, val: val}
	c.index[key] = i
	c.linkFirst(i)
}

//go:noinline
func lruMapGeneric(c *lruCache[pageKey, uint64], keys []pageKey) uint64 {
	c.reset()
	var sum uint64
	for i, k := range keys {
		if v, ok := c.get(k); ok {
			sum = sum*31 + v
		} else {
			c.add(k, uint64(i))
		}
	}
	return sum
}

//go:noinline
func lruMapHand(c *pageCache, keys []pageKey) uint64 {
	c.reset()
	var sum uint64
	for i, k := range keys {
		if v, ok := c.get(k); ok {
			sum = sum*31 + v
		} else {
			c.add(k, uint64(i))
		}
	}
	return sum
}

const lruSize = 32

func lruMapInput() (gc *lruCache[pageKey, uint64], hc *pageCache, keys []pageKey) {
	for _, w := range words(9, 512) {
		keys = append(keys, pageKey{uint32(w) % 4, uint32(w>>32) % 12})
	}
	gc = &lruCache[pageKey, uint64]{make(map[pageKey]int, 4*lruSize), make([]lruEntry[pageKey, uint64], 0, lruSize+1)}
	hc = &pageCache{make(map[pageKey]int, 4*lruSize), make([]pageEntry, 0, lruSize+1)}
	return gc, hc, keys
}

func TestLRUMap(t *testing.T) {
	gc, hc, keys := lruMapInput()
	var want uint64
	var cached []int // positions in keys, least recently used first
	evictions := 0
	for i, k := range keys {
		pos := i
		if j := slices.IndexFunc(cached, func(p int) bool { return keys[p] == k }); j >= 0 {
			pos = cached[j]
			want = want*31 + uint64(pos)
			cached = slices.Delete(cached, j, j+1)
		} else if len(cached) == lruSize {
			cached = cached[1:]
			evictions++
		}
		cached = append(cached, pos)
	}
	if evictions == 0 {
		t.Fatal("the input evicts nothing")
	}
	if g, h := lruMapGeneric(gc, keys), lruMapHand(hc, keys); g != want || h != want || want == 0 {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
}

func BenchmarkLRUMap(b *testing.B) {
	gc, hc, keys := lruMapInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += lruMapGeneric(gc, keys)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += lruMapHand(hc, keys)
		}
	})
}

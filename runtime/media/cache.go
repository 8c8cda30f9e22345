package media

import (
	"slices"
	"sync"
)

// cache remembers the results that were last asked for, up to a total cost, and always the latest.
// Callers that want the same key at once share the work. Failures are not remembered.
type cache[K comparable, V any] struct {
	budget int
	cost   func(V) int

	mu      sync.Mutex
	entries []*cacheEntry[K, V] // the latest last
}

type cacheEntry[K comparable, V any] struct {
	key    K
	result func() (V, error)
	cost   int
}

func (c *cache[K, V]) forget(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e *cacheEntry[K, V]) bool { return e.key == key })
}

func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	c.mu.Lock()
	entry := &cacheEntry[K, V]{key: key, result: sync.OnceValues(compute)}
	if i := slices.IndexFunc(c.entries, func(e *cacheEntry[K, V]) bool { return e.key == key }); i >= 0 {
		entry = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = append(c.entries, entry)
	c.mu.Unlock()

	v, err := entry.result()

	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.entries = slices.DeleteFunc(c.entries, func(e *cacheEntry[K, V]) bool { return e == entry })
		return v, err
	}
	entry.cost = c.cost(v)
	for i, total := len(c.entries)-1, 0; i >= 0; i-- {
		total += c.entries[i].cost
		if total > c.budget && i < len(c.entries)-1 {
			c.entries = slices.Delete(c.entries, 0, i+1)
			break
		}
	}
	return v, nil
}

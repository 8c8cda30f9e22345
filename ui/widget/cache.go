package widget

// cacheGeneration is how many entries a Cache takes before it drops those that were not used in that time.
const cacheGeneration = 4096

// Cache keeps recently used values. Gio keeps a path on the GPU for as long as the same recorded
// operations are drawn, so caching them saves far more than building them.
type Cache[K comparable, V any] struct{ young, old map[K]V }

// Get returns the value for key, calling build if there is none.
func (c *Cache[K, V]) Get(key K, build func() V) V {
	v, ok := c.young[key]
	if ok {
		return v
	}
	v, ok = c.old[key]
	if !ok {
		v = build()
	}
	if len(c.young) >= cacheGeneration {
		c.Age()
	}
	if c.young == nil {
		c.young = map[K]V{}
	}
	c.young[key] = v
	return v
}

// Age drops the values that have not been used since the last call.
func (c *Cache[K, V]) Age() {
	c.old = c.young
	c.young = nil
}

package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

const (
	// defaultResultBudget is how many bytes of textures the resultCache may hold.
	defaultResultBudget = 160 << 20
	// maxKeptResults limits the number of small results, each of which takes time to make and to copy.
	maxKeptResults = 1024
	// resultFrames is the number of frames for which a result is kept when none of them has it.
	resultFrames = 8
)

// resultCache holds copies of what passes have drawn, from one frame and one plan to the next.
type resultCache struct {
	budget int64
	kept   map[contentHash]*keptResult
	size   int64 // the sum of sizeOf over kept
	frame  int   // It counts the frames that have used the cache.
	// previous holds the hashes of the passes of the last frame.
	previous map[contentHash]bool
}

type keptResult struct {
	texture *gpu.Texture
	hash    contentHash
	current int // the last frame that had this result, whether or not it needed it
	wanted  int // the last frame that chose to keep it
}

func newResultCache(budget int64) resultCache {
	return resultCache{
		budget:   cmp.Or(budget, defaultResultBudget),
		kept:     map[contentHash]*keptResult{},
		previous: map[contentHash]bool{},
	}
}

// sizeOf returns the part of the budget that a result takes.
func (c *resultCache) sizeOf(desc plan.TextureDesc) int64 {
	return max(desc.Bytes(), c.budget/maxKeptResults)
}

// update makes the cache hold the results that a frame has chosen, which must fit in the budget. It sets the storeTo of
// those that are new, and the frame must then really store them.
func (c *resultCache) update(l *loadedPlan, chosen []*result) {
	c.frame++
	for i := range l.flow.results {
		if k := c.kept[l.flow.results[i].hash]; k != nil {
			k.current = c.frame
		}
	}
	for _, r := range chosen {
		if k := c.kept[r.hash]; k != nil {
			k.wanted = c.frame
		}
	}
	spare := c.spare()
	for _, r := range chosen {
		if c.kept[r.hash] == nil {
			r.storeTo = c.add(l.engine.device, r.hash, l.plan.Textures[r.texture].TextureDesc, &spare)
		}
	}
	for _, k := range spare {
		if c.frame-k.current > resultFrames {
			c.remove(k).Release()
		}
	}
	clear(c.previous)
	for i := range l.flow.passes {
		c.previous[l.flow.passes[i].hash] = true
	}
	delete(c.previous, unknownContents)
}

// spare returns the results that this frame has not chosen, from the least valuable.
func (c *resultCache) spare() []*keptResult {
	isWanted := func(k *keptResult) bool { return k.wanted == c.frame }
	spare := slices.DeleteFunc(slices.Collect(maps.Values(c.kept)), isWanted)
	slices.SortFunc(spare, func(a, b *keptResult) int {
		return cmp.Or(cmp.Compare(a.current, b.current), cmp.Compare(a.wanted, b.wanted))
	})
	return spare
}

// add makes room for a result at the cost of spare ones. It takes over the texture of one that is out of date, so that
// a drag allocates nothing. It returns nil if the device has no memory.
func (c *resultCache) add(
	device *gpu.Device, hash contentHash, desc plan.TextureDesc, spare *[]*keptResult,
) *keptResult {
	var texture *gpu.Texture
	isReplaceable := func(k *keptResult) bool { return k.current < c.frame && k.texture.TextureDesc == desc }
	if i := slices.IndexFunc(*spare, isReplaceable); i >= 0 {
		texture = c.remove((*spare)[i])
		*spare = slices.Delete(*spare, i, i+1)
	}
	for ; c.size+c.sizeOf(desc) > c.budget; *spare = (*spare)[1:] {
		if evicted := c.remove((*spare)[0]); texture == nil && evicted.TextureDesc == desc {
			texture = evicted
		} else {
			evicted.Release()
		}
	}
	if texture == nil {
		var err error
		if texture, err = device.NewTexture(desc); err != nil {
			return nil // The frame is drawn all the same.
		}
	}
	c.kept[hash] = &keptResult{texture: texture, hash: hash, current: c.frame, wanted: c.frame}
	c.size += c.sizeOf(desc)
	return c.kept[hash]
}

// remove forgets a result, and hands its texture to the caller.
func (c *resultCache) remove(k *keptResult) *gpu.Texture {
	delete(c.kept, k.hash)
	c.size -= c.sizeOf(k.texture.TextureDesc)
	return k.texture
}

// empty releases every result.
func (c *resultCache) empty() {
	for _, k := range c.kept {
		c.remove(k).Release()
	}
}

package media

import "slices"

// spareBuffer returns memory for the reader to fill. A new buffer for each frame would cost more in page faults and in
// collections than reading the frame does. So as many are kept as there are frames to read ahead.
func (c *Clip) spareBuffer(length int) (spare []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	spares := 0
	c.buffers = slices.DeleteFunc(c.buffers, func(buffer []byte) bool {
		if c.isUsing(buffer) {
			return false
		}
		if spare == nil && len(buffer) == length {
			spare = buffer
			return false
		}
		spares++
		return spares > len(c.ahead)
	})
	if spare == nil {
		spare = make([]byte, length)
		c.buffers = append(c.buffers, spare)
	}
	return spare
}

// isUsing reports whether a buffer holds a frame that may yet be looked at. The caller holds mu.
func (c *Clip) isUsing(buffer []byte) bool {
	for _, frame := range c.frames {
		if frame.liesIn(buffer) {
			return true
		}
	}
	return c.shown.liesIn(buffer) || c.returned.liesIn(buffer)
}

// liesIn reports whether a buffer holds the frame, which may be nil, or the one that is mixed in.
func (f *ClipFrame) liesIn(buffer []byte) bool {
	return f != nil && (len(f.Texels) > 0 && &f.Texels[0] == &buffer[0] || f.Next.liesIn(buffer))
}

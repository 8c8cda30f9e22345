package sjon

import (
	"iter"
	"slices"
)

// allTasks yields each pass and queue that a frame runs, once, in the order of their first use.
func (r *reader) allTasks() iter.Seq[*task] {
	return func(yield func(*task) bool) {
		seen := map[*task]bool{}
		for _, f := range r.frames {
			for _, s := range slices.Concat(f.init, f.steps) {
				if !seen[s.task] && !yield(s.task) {
					return
				}
				seen[s.task] = true
			}
		}
	}
}

// usedBuffers yields each buffer that a pass uses, and whether the pass may write it.
func (t *task) usedBuffers() iter.Seq2[*buffer, bool] {
	return func(yield func(*buffer, bool) bool) {
		for _, c := range t.commands {
			for _, b := range append([]*buffer{c.indices, c.indirect}, c.vertexBuffers...) {
				if b != nil && !yield(b, false) {
					return
				}
			}
			for _, b := range c.bindings {
				if b.buffer != nil && !yield(b.buffer, b.variable.Writable) {
					return
				}
			}
		}
	}
}

// refuseQueryResults stops if a pass would read the result of a query. Weft runs no queries, which changes nothing
// as long as their results only wait for a page to read them.
func (l *lowering) refuseQueryResults() {
	copiedTo := map[*buffer][]*buffer{}
	isUsed := map[*buffer]bool{}
	var resolves []action
	for t := range l.allTasks() {
		for b := range t.usedBuffers() {
			isUsed[b] = true
		}
		for _, a := range t.actions {
			if a.fromQueries {
				resolves = append(resolves, a)
			} else if a.fromBuffer != nil {
				copiedTo[a.fromBuffer] = append(copiedTo[a.fromBuffer], a.toBuffer)
			}
		}
	}
	for _, a := range resolves {
		for reached := []*buffer{a.toBuffer}; len(reached) > 0; {
			b := reached[0]
			if isUsed[b] {
				l.refuse(a.at, "(resolve-query-set …) whose results a pass reads, as one does from "+b.name, "")
			}
			reached = append(reached[1:], copiedTo[b]...)
			delete(copiedTo, b)
		}
	}
}

// markTransientBuffers finds the buffers that carry nothing from one frame to the next, such as uniforms that each
// frame writes before it reads them. If all are so, any frame can be drawn without those before it.
func (l *lowering) markTransientBuffers() {
	isState := map[*buffer]bool{}
	writers := map[*buffer]int{} // how many frames write each
	for t := range l.allTasks() {
		for b, writes := range t.usedBuffers() {
			isState[b] = isState[b] || writes
		}
	}
	for _, f := range l.frames {
		for b := range f.findCarriedBuffers(isState) {
			writers[b]++
		}
	}
	for _, b := range l.buffers {
		if i, ok := l.bufferIndex[bufferPrefix+b.name]; ok {
			l.def.Buffers[i].Transient = !isState[b] && (writers[b] == 0 || writers[b] == len(l.frames) && b.pool == 1)
		}
	}
}

// findCarriedBuffers marks each buffer in which a frame's queues write some bytes for the first time after the frame
// has used the buffer. It returns the buffers that the queues write.
func (f frame) findCarriedBuffers(isState map[*buffer]bool) (written map[*buffer]bool) {
	type part struct {
		buffer       *buffer
		offset, size int
	}
	parts := map[part]bool{}
	used := map[*buffer]bool{}
	seen := map[*task]bool{}
	written = map[*buffer]bool{}
	for _, s := range f.steps {
		if seen[s.task] {
			continue
		}
		seen[s.task] = true
		for b := range s.usedBuffers() {
			used[b] = true
		}
		for _, a := range s.actions {
			if a.toBuffer == nil {
				continue
			}
			p := part{a.toBuffer, a.offset, a.size}
			isState[a.toBuffer] = isState[a.toBuffer] || used[a.toBuffer] && !parts[p]
			parts[p] = true
			written[a.toBuffer] = true
			used[a.fromBuffer] = true
		}
	}
	return written
}

package engine

import "github.com/weft/weft/runtime/plan"

// restartLaunched empties the state of the nodes whose clocks a Switch starts in this frame. The empty state also
// becomes their snapshot, so a held frame can be drawn again.
func (l *loadedPlan) restartLaunched() error {
	nodes := l.values.Restarted()
	if len(nodes) == 0 {
		return nil
	}
	for i, t := range l.memory.textures {
		if l.plan.Textures[i].Written && nodes[t.key.Node] {
			if err := t.empty(l.engine); err != nil {
				return textureFault(l.plan, plan.TextureID(i), err)
			}
		}
	}
	for i, b := range l.memory.buffers {
		if b.IsState() && nodes[b.Key.Node] {
			if err := b.empty(l.engine); err != nil {
				return bufferFault(l.plan, plan.BufferID(i), err)
			}
		}
	}
	for key, flag := range l.inits {
		if nodes[key.Node] {
			*flag = initFlag{}
		}
	}
	return nil
}

func (t *texture) empty(e *Engine) (err error) {
	t.dropSnapshot()
	if t.snapshot, err = newTextureSnapshot(e, t, len(t.sides)); err != nil {
		return err
	}
	return t.snapshot.restore(e, t)
}

func (b *buffer) empty(e *Engine) error {
	b.dropSnapshot()
	members, err := newMembers(e.device, b.Buffer)
	if err != nil {
		return err
	}
	b.snapshot = &bufferSnapshot{members: members}
	return b.snapshot.restore(e, b)
}

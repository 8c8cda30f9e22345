package engine

import (
	"errors"
	"fmt"
	"maps"

	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/runtime/plan"
)

// Checkpoints says what to do with saved state before a frame is drawn. A checkpoint holds the state from just before
// one frame, whose number names it. Load and Reset drop all checkpoints. The fields are applied in order.
type Checkpoints struct {
	Drop []int
	// Restore goes back to the checkpoint of this frame. Frame 0 needs none, because it starts from nothing.
	Restore bool
	Save    bool
}

// checkpoint is a copy of all the state that the engine can save.
type checkpoint struct {
	textures map[*texture]*textureSnapshot
	buffers  map[*buffer]*bufferSnapshot
	inits    map[*initFlag]initState
	totals   plan.RunningTotals
	values   plan.Memory
}

func (c *checkpoint) release() {
	if c == nil {
		return
	}
	for _, s := range c.textures {
		s.release()
	}
	for _, s := range c.buffers {
		releaseAll(s.members)
	}
}

func (e *Engine) dropCheckpoint(frame int) {
	e.checkpoints[frame].release()
	delete(e.checkpoints, frame)
}

// useCheckpoints carries out a frame's Checkpoints. It reports whether there was no memory to save one.
func (l *loadedPlan) useCheckpoints(f Frame) (unsaved bool, err error) {
	e := l.engine
	frame := f.Clock.Frame
	for _, dropped := range f.Checkpoints.Drop {
		e.dropCheckpoint(dropped)
	}
	if f.Checkpoints.Restore {
		saved := e.checkpoints[frame]
		if frame == 0 {
			saved = &checkpoint{}
			err = e.current.restartCode()
		}
		if saved == nil {
			return false, fmt.Errorf("there is no checkpoint for frame %d", frame)
		}
		if err = errors.Join(err, e.recordAndSubmit(func() error { return l.restore(saved) })); err != nil {
			return false, err
		}
	}
	if f.Checkpoints.Save {
		e.dropCheckpoint(frame)
		saved := &checkpoint{}
		if err := e.recordAndSubmit(func() error { return l.save(saved) }); err != nil {
			saved.release()
			return true, nil //nolint:nilerr // The frame can be drawn without its checkpoint.
		}
		e.checkpoints[frame] = saved
	}
	return false, nil
}

// save records the copies that fill a checkpoint. The general plan has all the state that its tuned form has.
func (l *loadedPlan) save(c *checkpoint) (err error) {
	e := l.engine
	m := &e.current.memory
	c.textures = map[*texture]*textureSnapshot{}
	c.buffers = map[*buffer]*bufferSnapshot{}
	c.inits = map[*initFlag]initState{}
	c.totals = maps.Clone(e.totals)
	c.values = l.values.Memory()
	for _, flag := range e.current.inits {
		c.inits[flag] = flag.initState
	}
	for i, t := range m.textures {
		if !m.plan.Textures[i].Written {
			continue
		}
		s, err := newTextureSnapshot(e, t, len(t.sides))
		if err != nil {
			return err
		}
		c.textures[t] = s
		if err := s.take(e, t); err != nil {
			return err
		}
	}
	for _, b := range m.buffers {
		if !b.IsState() {
			continue
		}
		s := &bufferSnapshot{}
		if s.members, err = newMembers(e.device, b.Buffer); err != nil {
			return err
		}
		c.buffers[b] = s
		if err := s.take(e, b); err != nil {
			return err
		}
	}
	return nil
}

// restore records the copies that bring back the state in a checkpoint. State that it lacks is cleared.
func (l *loadedPlan) restore(c *checkpoint) error {
	e := l.engine
	m := &e.current.memory
	e.frameHeld = false
	e.totals.Replace(c.totals)
	l.values.SetMemory(c.values)
	for _, flag := range e.current.inits {
		flag.initState = c.inits[flag]
	}
	for i, t := range m.textures {
		var err error
		if s := c.textures[t]; s != nil {
			err = s.restore(e, t)
		} else if want := &m.plan.Textures[i]; want.Written && want.Feed == nil && want.Texels == nil {
			err = t.clear(e)
		}
		if err != nil {
			return textureFault(m.plan, plan.TextureID(i), err)
		}
	}
	for i, b := range m.buffers {
		var err error
		if s := c.buffers[b]; s != nil {
			err = s.restore(e, b)
		} else if b.IsState() {
			err = b.clear(e)
		}
		if err != nil {
			return bufferFault(m.plan, plan.BufferID(i), err)
		}
	}
	return nil
}

// clear records the copies that make a texture as it was when it was new.
func (t *texture) clear(e *Engine) error {
	blank, err := e.device.NewTexture(t.TextureDesc)
	if err != nil {
		return err
	}
	defer blank.Release()
	t.swapState = swapState{}
	for _, side := range t.sides {
		if err := e.encoder.CopyTexture(side, blank); err != nil {
			return err
		}
	}
	return nil
}

// clear records the copies that make a buffer as it was when it was new.
func (b *buffer) clear(e *Engine) error {
	blank, err := newMembers(e.device, b.Buffer)
	if err != nil {
		return err
	}
	defer releaseAll(blank)
	return (&bufferSnapshot{members: blank}).restore(e, b)
}

// restartCode starts afresh the scripts and the Go passes whose state affects the picture.
func (l *loadedPlan) restartCode() error {
	e := l.engine
	for _, n := range l.scripts {
		if len(n.Results) == 0 {
			continue
		}
		var fresh *script.Instance
		faults := n.call(e, "onInit", func() (err error) {
			fresh, err = script.Start(n.Hooks, n.logger(e))
			return err
		})
		if faults == nil {
			faults = n.call(e, "onDestroy", n.instance.Close)
			n.instance = fresh
		}
		if faults != nil {
			return faults
		}
	}
	for i := range l.plan.Passes {
		p := &l.plan.Passes[i]
		if call, ok := p.Work.(*plan.GoCall); !ok || !call.Stateful {
			continue
		}
		key := l.goNodeKey(p)
		err := l.runNodeCode(p, "starting ", func() error {
			e.renderer.Resize(l.plan.Nodes[p.Node].Size)
			fresh, err := e.newGoNode(key.effect)
			if err == nil {
				err = l.goNodes[key].release(e)
				*l.goNodes[key] = *fresh
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

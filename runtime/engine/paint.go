package engine

import (
	"context"
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/runtime/plan"
)

// painter is one run of a node's asyncInit, on a goroutine of its own.
type painter struct {
	size   image.Point
	params []effects.Value // the values that it was started with
	cancel context.CancelFunc
	done   chan struct{}
	err    error // It is set before done is closed.

	mu       sync.Mutex
	canvases map[string]*image.NRGBA // the latest canvas for each texture name

	shown    map[string]shownCanvas
	finished bool // The run has ended, and all that it painted has been shown.
}

// shownCanvas is the last upload for one texture name.
type shownCanvas struct {
	canvas *image.NRGBA
	target *texture
}

func (p *painter) stop() {
	if p != nil {
		p.cancel()
	}
}

// paint starts asyncInit again if a value or the size has changed, and uploads what it has painted.
// Values moved by a driver do not restart it, or it would never finish.
func (n *nodeScript) paint(l *loadedPlan, await bool) error {
	size := n.Size
	unchanged := func(slot plan.SlotID, v effects.Value) bool { return l.values.Undriven(slot).Equal(v) }
	p := n.painter
	if p == nil || p.size != size || !slices.EqualFunc(n.Params, p.params, unchanged) {
		p.stop()
		n.startPainter(l, size)
		p = n.painter
	}
	if await {
		done := l.engine.announce(Activity{
			Node:       n.Path.Canvas(),
			Span:       n.Span,
			What:       "running asyncInit of " + string(n.Effect),
			TimeFactor: 2 * passAllowance(n.Size),
		})
		<-p.done
		done()
	}
	select {
	case <-p.done:
		p.finished = true
		if p.err != nil {
			return n.faults(p.err)
		}
	default:
	}
	return n.uploadCanvases(l)
}

func (n *nodeScript) startPainter(l *loadedPlan, size image.Point) {
	ctx, cancel := context.WithCancel(context.Background())
	p := &painter{
		size:     size,
		cancel:   cancel,
		done:     make(chan struct{}),
		canvases: map[string]*image.NRGBA{},
		shown:    map[string]shownCanvas{},
	}
	params := map[string]effects.Value{}
	for i, slot := range n.Params {
		p.params = append(p.params, l.values.Undriven(slot))
		params[n.Hooks.Params[i].Name] = l.values.Undriven(slot)
	}
	n.painter = p
	def := n.Hooks
	log := n.logger(l.engine)
	go func() {
		defer close(p.done)
		p.err = script.Paint(ctx, def, size.X, size.Y, params, log, func(name string, pixels *image.NRGBA) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.canvases[name] = pixels
		})
	}()
}

// uploadCanvases uploads each canvas that has changed, or whose texture has been replaced.
func (n *nodeScript) uploadCanvases(l *loadedPlan) error {
	p := n.painter
	p.mu.Lock()
	canvases := maps.Clone(p.canvases)
	p.mu.Unlock()
	for name, canvas := range canvases {
		key := plan.StateKey{Node: n.Path, Name: name}
		i := slices.IndexFunc(l.memory.textures, func(t *texture) bool { return t.key == key })
		if i < 0 || canvas.Rect.Empty() || p.shown[name] == (shownCanvas{canvas, l.memory.textures[i]}) {
			continue
		}
		if err := l.engine.uploadPicture(l.memory.textures[i], canvas); err != nil {
			return n.faults(err)
		}
		p.shown[name] = shownCanvas{canvas, l.memory.textures[i]}
	}
	return nil
}

// uploadPicture fills a texture with a picture of any size. The picture's top row becomes the texture's last row.
func (e *Engine) uploadPicture(to *texture, picture *image.NRGBA) error {
	size := picture.Rect.Size()
	rows := make([]byte, 0, 4*size.X*size.Y)
	for y := size.Y - 1; y >= 0; y-- {
		rows = append(rows, picture.Pix[y*picture.Stride:][:4*size.X]...)
	}
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: "rgba8unorm", Levels: 1}
	staging, err := e.device.NewTexture(desc)
	if err != nil {
		return err
	}
	defer staging.Release()
	if err := staging.Write(rows); err != nil {
		return err
	}
	return e.stretch(to.read(), staging)
}

// hasMoreToShow reports whether a feed or an asyncInit will change the picture, even if the clock stands still.
func (l *loadedPlan) hasMoreToShow() bool {
	isPainting := func(n *nodeScript) bool { return n.painter != nil && !n.painter.finished }
	return l.memory.feedsPending() || slices.ContainsFunc(l.scripts, isPainting)
}

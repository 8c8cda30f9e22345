package media

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/weft/weft/runtime/media/colour"
)

const (
	// snapshotPixels bounds the copies of the canvas that are kept so that an animation can be played backwards.
	snapshotPixels = 8 << 20
	// minSnapshotStep is the fewest frames from one such copy to the next.
	minSnapshotStep = 16
)

// animationReader composes the frames of an animation.
type animationReader struct {
	Source
	warn func(warning string)

	animation animation
	metadata  metadata
	canvas    []colour.Pixel // with straight alpha
	drawn     int            // the last frame that was drawn, and has not been disposed of
	previous  []colour.Pixel // the canvas before that frame, if its disposal restores it
	// snapshots holds the canvas as it is just before a frame is drawn.
	snapshots    map[int][]colour.Pixel
	snapshotStep int
}

func (r *animationReader) open(context.Context) (*timeline, error) {
	file, err := openSource(r.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	a := readAnimation(file.SectionReader, allFrames)
	if err := r.start(file.SectionReader, a); err != nil {
		return nil, err
	}
	t := a.timeline()
	if a.truncated {
		r.warn(fmt.Sprintf("it is cut short, and ends after %.2f s", t.Length))
	}
	return t, nil
}

// start prepares to draw the first frame.
func (r *animationReader) start(file *io.SectionReader, a animation) error {
	r.animation = a
	r.metadata = readMetadata(file, a.format)
	width, height := r.metadata.upright(a.size.X, a.size.Y)
	if width != r.Width || height != r.Height || a.frames == nil {
		return errChanged
	}
	r.canvas = make([]colour.Pixel, a.size.X*a.size.Y)
	r.drawn = NoFrame
	r.snapshots = map[int][]colour.Pixel{}
	r.snapshotStep = max(minSnapshotStep, len(a.frames)*len(r.canvas)/snapshotPixels+1)
	return nil
}

func (r *animationReader) entries() (frames []int, matter bool) { return nil, true }

func (r *animationReader) read(ctx context.Context, frame int) (ClipFrame, error) {
	texels, err := r.readTexels(ctx, frame)
	return ClipFrame{Texels: texels}, err
}

func (r *animationReader) readTexels(ctx context.Context, frame int) ([]byte, error) {
	file, err := openSource(r.Path)
	if err != nil {
		return nil, errChanged
	}
	defer file.Close()
	damaged := false
	for next := r.rewind(frame); next <= frame; next++ {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if r.drawn != NoFrame {
			r.dispose()
		}
		if next%r.snapshotStep == 0 && next > 0 && r.snapshots[next] == nil {
			r.snapshots[next] = slices.Clone(r.canvas)
		}
		if r.draw(file.SectionReader, next) != nil {
			damaged = true
		}
	}
	if err := r.checkUnchanged(); err != nil {
		return nil, err
	}
	if damaged {
		r.warn(damageWarning)
	}
	return r.canvasTexels(), nil
}

// rewind returns the frame from which to draw on the way to a wanted one, and prepares the canvas for it.
func (r *animationReader) rewind(want int) int {
	if want == r.drawn {
		return want + 1
	}
	for frame := want; ; frame-- {
		switch {
		case frame == r.drawn+1 && frame > 0:
			return frame
		case r.snapshots[frame] != nil:
			copy(r.canvas, r.snapshots[frame])
		case r.isKey(frame):
			clear(r.canvas)
		default:
			continue
		}
		r.drawn = NoFrame
		return frame
	}
}

// isKey reports whether the frames from this one on are the same whatever came before.
func (r *animationReader) isKey(frame int) bool {
	if frame == 0 {
		return true
	}
	whole := image.Rectangle{Max: r.animation.size}
	before, f := r.animation.frames[frame-1], r.animation.frames[frame]
	return whole.In(before.bounds) && before.disposal == clearFrame ||
		whole.In(f.bounds) && !f.blends && f.disposal != restorePrevious
}

// visible returns the part of a frame that is on the canvas.
func (r *animationReader) visible(f animationFrame) image.Rectangle {
	return f.bounds.Intersect(image.Rectangle{Max: r.animation.size})
}

func (r *animationReader) canvasRow(area image.Rectangle, y int) []colour.Pixel {
	return r.canvas[y*r.animation.size.X+area.Min.X:][:area.Dx()]
}

func (r *animationReader) dispose() {
	switch f := r.animation.frames[r.drawn]; f.disposal {
	case restorePrevious:
		copy(r.canvas, r.previous)
	case clearFrame:
		area := r.visible(f)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			clear(r.canvasRow(area, y))
		}
	}
}

// draw puts a frame on the canvas. A damaged frame draws nothing.
func (r *animationReader) draw(file *io.SectionReader, frame int) (err error) {
	defer survive(&err)
	r.drawn = frame
	f := r.animation.frames[frame]
	if f.disposal == restorePrevious {
		r.previous = append(r.previous[:0], r.canvas...)
	}
	area := r.visible(f)
	if area.Empty() {
		return nil
	}
	if err := checkPictureSize(f.bounds.Dx(), f.bounds.Dy()); err != nil {
		return err
	}
	read, err := f.decode(file)
	if err != nil {
		return undecodable(err)
	}
	pixels, scratch := make([]colour.Pixel, f.bounds.Dx()), make([]byte, 8*f.bounds.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		read(y-f.bounds.Min.Y, pixels, scratch)
		if f.blends {
			blendOver(r.canvasRow(area, y), pixels)
		} else {
			copy(r.canvasRow(area, y), pixels)
		}
	}
	return nil
}

// blendOver draws a row of pixels over another, which may be shorter. Both have straight alpha.
func blendOver(under, over []colour.Pixel) {
	for i := range under {
		top, bottom := &over[i], &under[i]
		switch top[3] {
		case 0:
		case 0xffff:
			*bottom = *top
		default:
			cover := float32(top[3])
			through := float32(bottom[3]) * (1 - cover/0xffff)
			for c := range 3 {
				bottom[c] = roundSample((float32(top[c])*cover + float32(bottom[c])*through) / (cover + through))
			}
			bottom[3] = roundSample(cover + through)
		}
	}
}

func (r *animationReader) canvasTexels() []byte {
	read := func(y int, pixels []colour.Pixel, _ []byte) { copy(pixels, r.canvas[y*len(pixels):]) }
	return r.texels(read, r.metadata.orientation, r.metadata.declared.toSRGB())
}

func (*animationReader) close() {}

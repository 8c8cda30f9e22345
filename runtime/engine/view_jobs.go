package engine

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// viewJob is one view of the frame being drawn.
type viewJob struct {
	View
	index  int // its position in Frame.Views
	target *viewTarget
	pixels []byte // where its picture is to go, or nil for new memory
}

// DrawInto is Draw with memory for the pictures. Those that fit follow each other there, in the order of the views.
func (e *Engine) DrawInto(f Frame, memory []byte) (Result, error) {
	e.views.memory = memory
	defer func() { e.views.memory = nil }()
	return e.Draw(f)
}

// assignTargets returns a job with a viewTarget for each view that can be drawn. They are sorted in the order in which
// the plan reaches their watchpoints. The result is valid until the next call.
func (v *viewRenderer) assignTargets(device *gpu.Device, views []View) ([]viewJob, error) {
	v.frame++
	v.jobs = v.jobs[:0]
	memory := v.memory
	for i, view := range views {
		if view.Empty() {
			continue
		}
		if view.Window != 0 {
			if t := v.acquireWindow(device, view); t != nil {
				v.jobs = append(v.jobs, viewJob{View: view, index: i, target: t})
			}
			continue
		}
		desc := plan.TextureDesc{Width: view.Size.X, Height: view.Size.Y, Format: view.Backdrop.Format(), Levels: 1}
		t, err := v.freeTarget(device, desc)
		if err != nil {
			return nil, fmt.Errorf("a %dx%d picture cannot be read back: %w", view.Size.X, view.Size.Y, err)
		}
		t.lastUsed = v.frame
		job := viewJob{View: view, index: i, target: t}
		if size := int(desc.Bytes()); size <= len(memory) {
			job.pixels, memory = memory[:size:size], memory[size:]
		}
		v.jobs = append(v.jobs, job)
	}
	slices.SortFunc(v.jobs, func(a, b viewJob) int { return cmp.Compare(a.Watchpoint.At, b.Watchpoint.At) })
	v.dropIdle(idleFrames)
	return v.jobs, nil
}

// record records the drawing of the job's target, and the copy that the CPU will read.
func (job viewJob) record(l *loadedPlan) (err error) {
	if job.Mapped() {
		if job.target.mapper == nil {
			job.target.mapper = &mapper{}
		}
		err = job.target.mapper.record(l, job)
	} else {
		err = job.draw(l)
	}
	if err != nil || job.target.readback == nil {
		return err
	}
	return l.engine.encoder.Fetch(job.target.readback)
}

// draw records the draw of the watched texture to the job's target.
func (job viewJob) draw(l *loadedPlan) error {
	e := l.engine
	texture, tone, err := e.post.source(l, job)
	if err != nil {
		return err
	}
	style := viewStyle{job.Backdrop, job.Watchpoint.Signal, tone != effects.Tone{}}
	if job.Through != "" {
		style.signal = effects.Picture
	}
	bindings, err := job.target.bind(e, bindingKey{texture, e.views.program(style)}, job.Look, tone)
	if err != nil {
		return fmt.Errorf("the picture of %s cannot be shown: %w", job.Watchpoint.Node, err)
	}
	l.attachments = append(l.attachments[:0], gpu.Attachment{Texture: job.target.texture, Overwrites: true})
	return e.encoder.Draw(gpu.Draw{Bindings: bindings, Targets: l.attachments, Vertices: 3})
}

// readPictures waits for the pictures of a frame that has been submitted, and returns one for each view.
func readPictures(jobs []viewJob, views int) (pictures []Picture, err error) {
	jobs = slices.DeleteFunc(jobs, func(job viewJob) bool { return job.target.readback == nil })
	for _, job := range jobs {
		job.target.readback.Start()
	}
	pictures = make([]Picture, views)
	for _, job := range jobs {
		target := job.target.texture
		if job.pixels == nil {
			job.pixels = make([]byte, target.Bytes())
		}
		pictures[job.index] = Picture{Size: image.Pt(target.Width, target.Height), Pix: job.pixels}
		err = errors.Join(err, job.target.readback.Read(job.pixels))
	}
	return pictures, err
}

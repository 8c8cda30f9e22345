// Package render draws a project in the caller's own process, with any passes that the caller registers.
// Weft itself runs the engine in a child process. This package does not, so a graphics driver or a script that crashes
// ends the caller's process.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// Options are those of `weft render`. Each may be left out.
type Options struct {
	Libraries []string
	Size      image.Point // If set, it replaces the project's size.
	FPS       float64     // The default is the project's frame rate.
	Samples   int
	Opaque    bool // It lays the picture over black.
}

// Project is a project that is ready to draw. It belongs to one goroutine at a time.
type Project struct {
	engine *engine.Engine
	plan   *plan.Plan
	opts   Options
	track  *live.Track // It is nil if the project has no audio file.
	next   int         // the frame that the engine's state is ready to draw

	// These two make another plan when a formula or a curve has moved a define.
	watch    *plan.PinWatch
	planning *export.Planning
}

// Open loads a .weft project or a .dsl program, or the built-in example if path is "".
func Open(path string, opts Options) (*Project, error) {
	if !(opts.FPS >= 0) || math.IsInf(opts.FPS, 0) {
		return nil, fmt.Errorf("the rate is %v frames a second, and must be above 0", opts.FPS)
	}
	p := &Project{opts: opts}
	planning, err := p.read(path)
	if err != nil {
		return nil, err
	}
	if p.engine, err = engine.New(engine.Options{}); err != nil {
		p.track.Close()
		return nil, err
	}
	if err := p.load(planning); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Project) load(planning *export.Planning) error {
	traits, err := p.engine.Traits()
	if err != nil {
		return err
	}
	loaded, err := planning.Load(traits, func(compiled *plan.Plan) error {
		_, err := p.engine.Load(compiled)
		return err
	})
	if err != nil {
		return err
	}
	watch := plan.NewPinWatch(loaded)
	watch.Continue(p.watch)
	p.plan = loaded
	p.watch = watch
	p.planning = planning
	return nil
}

// read opens the file and its sound, and starts planning.
func (p *Project) read(path string) (*export.Planning, error) {
	opts := p.opts
	file, err := project.Open(path, graph.UserLibraries(opts.Libraries...))
	if err != nil {
		return nil, err
	}
	p.opts.FPS = cmp.Or(opts.FPS, file.Doc.Timeline.Rate())
	size := cmp.Or(opts.Size, image.Pt(file.Doc.Width, file.Doc.Height))
	doc, err := graph.SetSize{Width: size.X, Height: size.Y}.Apply(file.Doc)
	if err != nil {
		return nil, err
	}
	// Watching the output makes its geometry available to passes.
	options := plan.Options{Watch: []graph.NodeID{doc.Output}, Jitter: opts.Samples > 1, Export: true}
	planning, findings := export.Plan(doc, file.Library.Catalog(), path, export.PlanOptions{Options: options})
	err = findings.Err()
	if err == nil && doc.Audio != "" {
		p.track, err = live.OpenTrack(context.Background(), doc.Audio)
	}
	return planning, err
}

// Passes returns the renderer with which to register passes.
func (p *Project) Passes() *pass.Renderer { return p.engine.Passes() }

// Frame returns the picture that playing from frame 0 gives at a frame, with passes run over it in order.
// If the project has state, the frames before it are drawn first, without the passes.
func (p *Project) Frame(frame int, passes ...pass.Handle) (*image.NRGBA, error) {
	if frame < 0 {
		return nil, fmt.Errorf("there is no frame %d: they count from 0", frame)
	}
	if err := p.seek(frame); err != nil {
		return nil, err
	}
	view := engine.View{Size: p.plan.MainOutput().Size}
	if p.opts.Opaque {
		view.Backdrop = engine.Black
	}
	result, err := p.draw(engine.Frame{Views: []engine.View{view}, Passes: passes, Samples: p.opts.Samples})
	if err != nil {
		return nil, err
	}
	return result.Pictures[0].NRGBA(), nil
}

func (p *Project) seek(frame int) (err error) {
	if !p.plan.Stateful {
		p.next = frame
	} else if frame < p.next {
		p.next = 0
		err = p.engine.Reset()
	}
	for err == nil && p.next < frame {
		_, err = p.draw(engine.Frame{})
	}
	return err
}

// draw draws the next frame. Its views are of the main output.
func (p *Project) draw(f engine.Frame) (engine.Result, error) {
	f.Clock = plan.Clock{Frame: p.next, FPS: p.opts.FPS}
	f.Await = true
	f.Inputs = p.track.Inputs(f.Clock)
	if pins := p.watch.Check(f.Clock, nil, f.Inputs); pins != nil {
		p.planning.Pin(pins)
		if err := p.load(p.planning); err != nil {
			return engine.Result{}, err
		}
	}
	for i := range f.Views {
		f.Views[i].Watchpoint = p.plan.MainOutput().Picture
	}
	result, err := p.engine.Draw(f)
	p.next++
	if err != nil {
		p.next = math.MaxInt // The state now belongs to no frame, so the next seek resets it.
	}
	return result, err
}

// Close disposes of the passes and releases the GPU.
func (p *Project) Close() error {
	p.track.Close()
	return p.engine.Close()
}

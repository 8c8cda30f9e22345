package cli

import (
	stdcontext "context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

type renderCommand struct {
	source
	Output  string     `short:"o" required:"" placeholder:"OUT" help:"The PNG file to write. %04d in its name makes a sequence: one loop, unless frames are given."`
	FPS     float64    `name:"fps" default:"60" help:"Frames a second."`
	Frame   *int       `xor:"frames" placeholder:"N" help:"The frame to draw, counting from 0."`
	Frames  frameRange `xor:"frames" placeholder:"A-B" help:"The frames to draw, both ends included."`
	Samples int        `default:"1" placeholder:"N" help:"Antialias: average N drawings of each frame, each moved by a part of a pixel."`
	Opaque  bool       `help:"Lay the picture over black."`
	Watch   bool       `help:"Stay, and render again whenever the file or an effect changes."`
}

type frameRange struct {
	given       bool
	first, last int
}

func (r *frameRange) UnmarshalText(text []byte) error {
	a, b, _ := strings.Cut(string(text), "-")
	first, errA := strconv.Atoi(a)
	last, errB := strconv.Atoi(b)
	if errA != nil || errB != nil || last < first {
		return fmt.Errorf("%q is not a range such as 0-59", text)
	}
	*r = frameRange{true, first, last}
	return nil
}

// frameNumber is the place in an output's name for the frame. Any other % is part of the name.
var frameNumber = regexp.MustCompile(`%(0[1-9])?d`)

func (r *renderCommand) isSequence() bool { return frameNumber.MatchString(filepath.Base(r.Output)) }

// path returns the file for a frame.
func (r *renderCommand) path(frame int) string {
	dir, name := filepath.Split(r.Output)
	return dir + frameNumber.ReplaceAllStringFunc(name, func(verb string) string { return fmt.Sprintf(verb, frame) })
}

// Validate is called by the parser.
func (r *renderCommand) Validate() error {
	switch {
	case r.Output != "" && project.Ext(r.Output) != ".png":
		return fmt.Errorf("cannot write %s: the name must end in .png", r.Output)
	case !(r.FPS > 0 && r.FPS <= 1e6):
		return errors.New("--fps must be above 0 and at most 1000000")
	case r.Samples < 1 || r.Samples > engine.MaxSamples:
		return fmt.Errorf("--samples must be from 1 to %d", engine.MaxSamples)
	case r.Frame != nil && *r.Frame < 0:
		return errors.New("--frame counts from 0")
	case r.Frames.last > r.Frames.first && !r.isSequence():
		return errors.New("several frames need a place for the number in the file name, such as frame%04d.png")
	}
	return nil
}

func (r *renderCommand) frames(loop float64) (first, last int) {
	switch {
	case r.Frame != nil:
		return *r.Frame, *r.Frame
	case r.Frames.given || !r.isSequence():
		return r.Frames.first, r.Frames.last
	}
	return 0, max(int(loop*r.FPS+0.5), 1) - 1
}

func (r *renderCommand) Run(c *context) error {
	if !r.Watch {
		return r.render(stdcontext.Background(), c)
	}
	return c.watch([]string{r.File}, func(current stdcontext.Context) error {
		err := r.render(current, c)
		if err == nil {
			c.say("wrote %s", r.Output)
		}
		return err
	})
}

// render writes the output once. It fails with errInterrupted on a signal, or when ctx is done.
func (r *renderCommand) render(ctx stdcontext.Context, c *context) error {
	process, p, err := r.start(c)
	if err != nil {
		return err
	}
	defer process.Kill()
	pl, err := r.plan(c, p, r.Samples > 1)
	if err != nil {
		return err
	}
	if dir := filepath.Dir(r.Output); !isDir(dir) {
		return fmt.Errorf("cannot write %s: there is no folder %s", r.Output, dir)
	}
	// An interrupt stops the drawing, and lets the files that are being written finish.
	interrupt, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	defer stdcontext.AfterFunc(interrupt, process.Kill)()
	compiled, err := pl.load(process)
	if err == nil {
		err = r.draw(process, compiled)
	}
	if interrupt.Err() != nil {
		return errInterrupted
	}
	if err != nil {
		return err
	}
	return process.Close()
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// draw draws each frame while earlier ones are being encoded.
func (r *renderCommand) draw(process *host.Process, p *plan.Plan) error {
	view := engine.View{Tap: p.Taps[0], Size: image.Pt(p.Width, p.Height)}
	if r.Opaque {
		view.Backdrop = engine.Black
	}
	first, last := r.frames(p.Loop)
	run := host.Run{Frame: engine.Frame{Views: []engine.View{view}, Await: true, Samples: r.Samples}}
	if p.Stateful {
		run.Lead = first
	}
	writers, failed := errgroup.WithContext(stdcontext.Background())
	writers.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for frame := first; frame <= last && failed.Err() == nil; frame++ {
		run.Clock = plan.Clock{Frame: frame, FPS: r.FPS}
		reply, err := process.Draw(run)
		if err != nil {
			return errors.Join(err, writers.Wait())
		}
		run.Lead = 0
		writers.Go(func() error { return media.WritePNG(r.path(frame), reply.Pictures[0].NRGBA()) })
	}
	return writers.Wait()
}

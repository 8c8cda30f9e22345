package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/export"
)

type renderCommand struct {
	source
	Output   string     `short:"o" required:"" placeholder:"OUT" help:"${renderOutputHelp}"`
	Codec    string     `placeholder:"NAME" help:"For a .mov file: prores, which is the default, or hap."`
	FPS      frameRate  `name:"fps" placeholder:"N" help:"${fpsHelp}"`
	Frame    *int       `xor:"frames" placeholder:"N" help:"The frame to draw, counting from 0."`
	Frames   frameRange `xor:"frames" placeholder:"A-B" help:"${framesHelp}"`
	Samples  *int       `placeholder:"N" help:"${samplesHelp}"`
	Shutter  float64    `placeholder:"DEGREES" help:"Blur motion over this much of a frame, with --samples (16)."`
	Seamless bool       `help:"Close the loop: run simulations in, and fade the end into what came before the start."`
	Opaque   bool       `help:"Lay the picture over black."`
	Depth    int        `placeholder:"BITS" help:"8 or 16 bits a channel, for PNG and streams."`
	Quality  *int       `placeholder:"N" help:"From 1 to 100, for JPEG (92), MP4 and WebM (80)."`
	Audio    string     `placeholder:"FILE" help:"The sound file, instead of the project's."`
	Mute     bool       `help:"Leave the sound out of a video."`
	Embed    bool       `help:"Put in a PNG the part of the project that draws it, so that Weft can open the picture."`
	Watch    bool       `help:"Stay, and render again whenever the file, an effect or a source changes."`
}

type frameRate struct{ fps float64 }

func (r *frameRate) UnmarshalText(text []byte) error {
	frames, seconds, _ := strings.Cut(string(text), "/")
	a, errA := strconv.ParseFloat(frames, 64)
	b, errB := strconv.ParseFloat(cmp.Or(seconds, "1"), 64)
	r.fps = a / b
	if errA != nil || errB != nil || !(r.fps > 0) {
		return fmt.Errorf("%q is not a rate above 0, such as 25, 29.97 or 30000/1001", text)
	}
	return nil
}

type frameRange struct{ frames *export.Range }

func (r *frameRange) UnmarshalText(text []byte) error {
	a, b, dashed := strings.Cut(string(text), "-")
	if dashed && b == "" {
		b = strconv.Itoa(export.Endless)
	}
	first, errA := strconv.Atoi(a)
	last, errB := strconv.Atoi(b)
	if errA != nil || errB != nil || last < first {
		return fmt.Errorf("%q is not a range such as 0-59; for one frame, use --frame", text)
	}
	r.frames = &export.Range{First: first, Last: last}
	return nil
}

// job returns the export that the flags ask for. Its document is not set yet.
func (r *renderCommand) job(c *invocation) export.Job {
	job := export.Job{
		Output:      r.Output,
		Format:      r.Codec,
		FPS:         r.FPS.fps,
		Frames:      r.Frames.frames,
		Shutter:     r.Shutter,
		Seamless:    r.Seamless,
		Opaque:      r.Opaque,
		Depth:       r.Depth,
		Embed:       r.Embed,
		Audio:       r.Audio,
		Mute:        r.Mute,
		NoOptimize:  r.NoOptimize,
		OptimizeAll: r.OptimizeAll,
		DrawsOnly:   r.DrawsOnly,
		Warn:        c.report,
	}
	if r.Output == standardOutput {
		job.Stream = c.Stdout
	}
	if r.Samples != nil {
		job.Samples = *r.Samples
	}
	if r.Quality != nil {
		job.Quality = *r.Quality
	}
	if r.Frame != nil {
		job.Frames = &export.Range{First: *r.Frame, Last: *r.Frame}
	}
	return job
}

// Validate is called by the parser. It refuses a value of 0 where a job would read 0 as a request for the default.
func (r *renderCommand) Validate() error {
	switch {
	case r.Quality != nil && *r.Quality == 0:
		return errors.New("--quality must be from 1 to 100")
	case r.Samples != nil && *r.Samples == 0:
		return fmt.Errorf("--samples must be from 1 to %d", engine.MaxSamples)
	}
	return nil
}

func (r *renderCommand) Run(c *invocation) error {
	job := r.job(c)
	if err := job.Validate(); err != nil {
		return usageError(err.Error())
	}
	if _, onTerminal := terminalWidth(job.Stream); onTerminal {
		return usageError("raw frames are not for a terminal: pipe them to a program, or send them to a file")
	}
	if !r.Watch {
		return r.render(context.Background(), c, job, nil)
	}
	return c.watch([]string{r.File}, func(current context.Context, w *watcher) error {
		err := r.render(current, c, job, w)
		if err == nil {
			c.say("wrote %s", r.Output)
		}
		return err
	})
}

// render writes the output once. It fails with errInterrupted on a signal, or when ctx is done.
// w is nil without --watch.
func (r *renderCommand) render(ctx context.Context, c *invocation, job export.Job, w *watcher) error {
	process, p, err := r.start(c)
	if err != nil {
		return err
	}
	job.Engine = process
	job.Doc = p.Doc
	job.Catalog = p.Library.Catalog()
	job.Source = p.Path
	if p.Frame != nil {
		job.Redraw(*p.Frame)
	}
	if w != nil {
		if err := w.watchMedia(job); err != nil {
			process.Kill()
			return err
		}
	}
	if width, onTerminal := terminalWidth(c.Stderr); onTerminal {
		line := progressLine{c: c, width: width}
		job.Progress = line.show
		defer line.erase()
	}
	interrupt, stop := untilInterrupted(ctx)
	defer stop()
	err = export.Run(interrupt, job)
	if err != nil && interrupt.Err() != nil {
		return errInterrupted
	}
	return err
}

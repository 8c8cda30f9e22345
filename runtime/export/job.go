// Package export renders a document to pictures, video or a stream, for the command line and the editor alike.
// docs/guide/export.md describes the files.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/encode"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
)

// Job is one export. Only Doc, Catalog and one of Output and Stream are needed.
type Job struct {
	Doc     *graph.Document
	Catalog *effects.Catalog
	Source  string // the document's file, which is never replaced, and where findings with no other place go

	// Output is the file to write. In the name of a still, %d or %04d stands for the frame and makes a sequence,
	// and %% stands for a percent sign: see numbered.Parse.
	Output string
	Stream io.Writer // if set, it gets bare RGBA frames with straight alpha instead
	Format string    // a Format's Name, instead of the one that Output's extension picks

	Size    image.Point // instead of the document's
	FPS     float64
	Frames  *Range // instead of one loop, or frame 0 for a lone still
	Samples int    // drawings to average for each frame
	Opaque  bool   // lay the picture over black
	Depth   int    // one of the format's Depths
	Quality int    // from 1 to 100, if the format has a Quality
	Audio   string // a sound file, instead of the document's
	Mute    bool   // leave the sound out of a video
	Embed   bool   // put in a PNG the part of the project that draws it, and which frame it is

	NoOptimize bool
	Engine     *host.Process   // one that was started early, to save time; Run ends it
	Warn       func(diag.List) // is given the findings that do not stop the job
	Progress   func(Progress)  // is called after each frame, from one goroutine at a time
}

// CanEmbed reports whether a file of this format can carry its project.
func (f Format) CanEmbed() bool { return f.Name == "png" }

// Redraw makes a job for one still draw the frame that a PNG holds, in the way that it was drawn then.
// Whatever the job already says about the frame, the frame rate or the samples stands.
func (j *Job) Redraw(frame encode.Frame) {
	if f, err := j.format(); err != nil || f.Video || j.isSequence() {
		return
	}
	j.FPS = cmp.Or(j.FPS, frame.FPS)
	j.Samples = cmp.Or(j.Samples, frame.Samples)
	j.Opaque = j.Opaque || frame.Opaque
	if j.Frames == nil {
		number := int(min(math.Round(frame.Seconds()*j.FPS), Endless-1))
		j.Frames = &Range{number, number}
	}
}

// Range is some frames, with both ends included.
type Range struct{ First, Last int }

// Endless is a Range's Last for a stream that goes on until it is stopped.
const Endless = math.MaxInt32

func (r Range) count() int { return r.Last - r.First + 1 }

const maxFPS = 1e6

func (j *Job) isSequence() bool { return numbered.Parse(j.Output).HasCounter() }

// path returns the file for a frame of a sequence, or for a lone still.
func (j *Job) path(frame int) string { return numbered.Parse(j.Output).Path(frame) }

func (j *Job) format() (Format, error) {
	if j.Stream == nil {
		return formatOf(j.Output, j.Format)
	}
	if j.Format != "" {
		return raw, errors.New("a stream is always raw frames, so it takes no format")
	}
	return raw, nil
}

// Validate reports settings that are out of range or do not go together. It looks at no file, and needs no Doc.
func (j *Job) Validate() error {
	f, err := j.format()
	switch {
	case err != nil:
		return err
	case !(j.FPS >= 0 && j.FPS <= maxFPS):
		return fmt.Errorf("the frame rate must be above 0 and at most %.0f", maxFPS)
	case j.Samples < 0 || j.Samples > engine.MaxSamples:
		return fmt.Errorf("the samples must be from 1 to %d", engine.MaxSamples)
	case j.Depth != 0 && f.Depths == nil:
		return fmt.Errorf("%s has no choice of depth", f.Title)
	case j.Depth != 0 && !slices.Contains(f.Depths, j.Depth):
		return errors.New("the depth must be 8 or 16")
	case j.Quality != 0 && f.Quality == 0:
		return fmt.Errorf("%s has no choice of quality", f.Title)
	case j.Embed && !f.CanEmbed():
		return fmt.Errorf("only a PNG can carry its project, and %s cannot", f.Title)
	case j.Quality < 0 || j.Quality > 100:
		return errors.New("the quality must be from 1 to 100")
	}
	return j.validateFrames(f)
}

func (j *Job) validateFrames(f Format) error {
	switch r := j.Frames; {
	case r == nil:
	case r.First < 0 || r.Last < r.First || r.Last > Endless:
		return fmt.Errorf("frames count up from 0 to %d", Endless)
	case r.Last == Endless && j.Stream == nil:
		return errors.New("only a stream can go on without end")
	case r.count() > 1 && !f.Video && !j.isSequence():
		return fmt.Errorf("several frames need a place for the number in the file name, such as frame%%04d%s", f.Extensions[0])
	}
	return nil
}

// task is a valid Job with nothing left to its defaults.
type task struct {
	Job
	format   Format
	frames   Range
	encoding engine.Encoding
	track    *live.Track // the sound that effects and drivers hear; nil for none
}

func (j Job) settle() (*task, error) {
	if err := j.Validate(); err != nil {
		return nil, err
	}
	f, _ := j.format() // Validate has returned its error
	t := &task{Job: j, format: f, encoding: f.encoding}
	t.Size = cmp.Or(j.Size, image.Pt(j.Doc.Width, j.Doc.Height))
	t.FPS, t.Quality, t.Opaque = cmp.Or(j.FPS, f.FPS), cmp.Or(j.Quality, f.Quality), j.Opaque || !f.Alpha
	if j.Depth == 16 {
		t.encoding = engine.Straight16
	}
	t.Depth = t.encoding.PixelBytes() * 2
	if j.Frames != nil {
		t.frames = *j.Frames
	} else if f.Video || j.isSequence() {
		t.frames.Last = max(int(min(j.Doc.Loop*t.FPS+0.5, Endless)), 1) - 1
	}
	return t, t.settleDocument()
}

// settleDocument puts the size and the sound into the document, and leaves in Audio the file's sound track, if any.
func (t *task) settleDocument() (err error) {
	edits := []graph.Edit{graph.SetSize{Width: t.Size.X, Height: t.Size.Y}}
	if t.Audio != "" {
		edits = append(edits, graph.SetAudio{Path: graph.Folder{}.Absolute(t.Audio)})
	}
	if t.Doc, err = (graph.Batch{Edits: edits}).Apply(t.Doc); err != nil {
		return err
	}
	if t.Audio = t.Doc.Audio; t.Mute || !t.format.Audio {
		t.Audio = ""
	}
	return nil
}

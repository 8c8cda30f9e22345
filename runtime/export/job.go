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
	// Source is the document's file. The job never replaces it, and findings that have no position of their own
	// are reported against it.
	Source string

	// Output is the file to write. In the name of a still, %d or %04d stands for the frame and makes a sequence,
	// and %% stands for a percent sign: see numbered.Parse.
	Output string
	Stream io.Writer // If Stream is set, it receives raw RGBA frames with straight alpha, and no file is written.
	Format string    // the Name of a Format; by default the extension of Output selects one

	Size    image.Point // by default the document's size
	FPS     float64     // by default the format's Rate for the document
	Frames  *Range      // by default the WorkRange, or frame 0 for a single still
	Samples int         // the number of drawings that are averaged for each frame
	// Shutter is the angle, up to 360 degrees, of each frame's time over which its samples are spread to blur motion.
	// With a shutter, the samples are ShutterSamples by default.
	Shutter float64
	// Seamless closes the loop, so that its last frame leads into its first. The loop is the frames of a video file.
	// For other outputs it is the WorkRange if the frames lie in that, so that they can be rendered in shards.
	Seamless bool
	Opaque   bool   // Opaque lays the picture over black.
	Depth    int    // the bits in a channel, which must be one of the format's Depths
	Quality  int    // from 1 to 100, if the format has a Quality
	Audio    string // a sound file to use instead of the document's
	Mute     bool   // Mute leaves the sound out of a video.
	Embed    bool   // Embed stores in a PNG its frame number and the part of the project that draws it.

	NoOptimize bool
	// OptimizeAll gives each pass of a large graph a shader of its own, however long those take to compile.
	OptimizeAll bool
	// DrawsOnly keeps full-screen passes as draws. See PlanOptions.
	DrawsOnly bool
	Engine    *host.Process   // an engine that the caller has started early to save time; Run ends it
	Warn      func(diag.List) // Warn receives the findings that do not stop the job.
	Progress  func(Progress)  // Progress is called after each frame, from one goroutine at a time.
}

// CanEmbed reports whether a file of this format can carry its project.
func (f Format) CanEmbed() bool { return f.Name == "png" }

// Redraw makes a job for a single still draw the frame that a PNG holds, with the settings that drew that PNG.
// If the job already has a frame, a frame rate or a number of samples, it keeps them.
func (j *Job) Redraw(frame encode.Frame) {
	if f, err := j.format(); err != nil || f.Video || j.isSequence() {
		return
	}
	j.FPS = cmp.Or(j.FPS, frame.FPS)
	j.Samples = cmp.Or(j.Samples, frame.Samples)
	j.Shutter = cmp.Or(j.Shutter, frame.Shutter)
	j.Seamless = j.Seamless || frame.Seamless
	j.Opaque = j.Opaque || frame.Opaque
	if j.Frames == nil {
		number := int(min(math.Round(frame.Seconds()*j.FPS), Endless-1))
		j.Frames = &Range{number, number}
	}
}

// Range is a span of consecutive frames, with both ends included.
type Range struct{ First, Last int }

// Endless is a Range's Last for a stream that goes on until it is stopped.
const Endless = math.MaxInt32

func (r Range) count() int { return r.Last - r.First + 1 }

func (r Range) has(frame int) bool { return frame >= r.First && frame <= r.Last }

// WorkRange returns the frames of a document's work range at a frame rate. That is one loop, unless its timeline says
// otherwise.
func WorkRange(doc *graph.Document, fps float64) Range {
	frame := func(seconds float64) int { return int(min(seconds*fps+0.5, Endless)) }
	end := max(frame(min(doc.Timeline.Work.EndOr(doc.Duration()), doc.Duration())), 1)
	return Range{min(frame(doc.Timeline.Work.Start), end-1), end - 1}
}

// Rate returns the frame rate at which a document is exported by default: its own, if the format can play that.
func (f Format) Rate(doc *graph.Document) float64 {
	if f.codec == encode.GIF {
		return min(doc.Timeline.Rate(), f.FPS)
	}
	return doc.Timeline.Rate()
}

const (
	maxFPS = 1e6
	// MaxShutter is the angle of a shutter that is open for the whole of each frame.
	MaxShutter = 360
	// ShutterSamples is the number of samples of a job that has a shutter, unless it gives another.
	ShutterSamples = 16
)

func (j *Job) isSequence() bool { return numbered.Parse(j.Output).HasCounter() }

// path returns the file for a frame of a sequence, or for a single still.
func (j *Job) path(frame int) string { return numbered.Parse(j.Output).Path(frame) }

func (j *Job) format() (Format, error) {
	if j.Stream == nil {
		return formatOf(j.Output, j.Format)
	}
	if j.Format != "" {
		return rawFormat, errors.New("a stream is always raw frames, so it takes no format")
	}
	return rawFormat, nil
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
	case !(j.Shutter >= 0 && j.Shutter <= MaxShutter):
		return fmt.Errorf("the shutter must be from 0 to %d degrees", MaxShutter)
	case j.Shutter > 0 && j.Samples == 1:
		return errors.New("a shutter needs at least 2 samples")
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
	frames := j.Frames
	switch {
	case frames == nil:
	case frames.First < 0 || frames.Last < frames.First || frames.Last > Endless:
		return fmt.Errorf("frames count up from 0 to %d", Endless)
	case frames.Last == Endless && j.Stream == nil:
		return errors.New("only a stream can go on without end")
	case frames.Last == Endless && j.Seamless:
		return errors.New("a seamless loop needs a last frame")
	case frames.count() > 1 && !f.Video && !j.isSequence():
		example := "frame%04d" + f.Extensions[0]
		return fmt.Errorf("several frames need a place for the number in the file name, such as %s", example)
	}
	return nil
}

// resolvedJob is a valid Job in which every default has been filled in.
type resolvedJob struct {
	Job
	format     Format
	frames     Range
	encoding   engine.Encoding
	track      *live.Track // the sound that effects and drivers read; nil if there is none
	audioStart float64     // the time in Audio at which the first frame is
	closure    closure
}

// resolve validates the job and fills in its defaults.
func (j Job) resolve() (*resolvedJob, error) {
	if err := j.Validate(); err != nil {
		return nil, err
	}
	f, _ := j.format() // Validate has already returned any error.
	r := &resolvedJob{Job: j, format: f, encoding: f.encoding}
	r.Size = cmp.Or(j.Size, image.Pt(j.Doc.Width, j.Doc.Height))
	r.FPS = cmp.Or(j.FPS, f.Rate(j.Doc))
	r.Quality = cmp.Or(j.Quality, f.Quality)
	r.Opaque = j.Opaque || !f.Alpha
	if j.Depth == 16 {
		r.encoding = engine.Straight16
	}
	r.Depth = r.encoding.PixelBytes() * 2
	if j.Shutter > 0 {
		r.Samples = cmp.Or(j.Samples, ShutterSamples)
	}
	loop := WorkRange(j.Doc, r.FPS)
	if j.Frames != nil {
		r.frames = *j.Frames
	} else if f.Video || j.isSequence() {
		r.frames = loop
	}
	if f.Video && j.Stream == nil || r.frames.First < loop.First || r.frames.Last > loop.Last {
		loop = r.frames
	}
	if j.Seamless {
		r.closure = newClosure(loop, r.FPS)
	}
	r.audioStart = float64(r.frames.First) / r.FPS
	return r, r.resolveDocument()
}

// resolveDocument puts the job's size and sound into the document. Afterwards Audio names the sound track to write
// into the output file, and is empty if that file will have none.
func (r *resolvedJob) resolveDocument() (err error) {
	edits := []graph.Edit{graph.SetSize{Width: r.Size.X, Height: r.Size.Y}}
	if r.Audio != "" {
		edits = append(edits, graph.SetAudio{Path: graph.Folder{}.Absolute(r.Audio)})
	}
	if r.Doc, err = (graph.Batch{Edits: edits}).Apply(r.Doc); err != nil {
		return err
	}
	r.Audio = r.Doc.Audio
	if r.Mute || !r.format.Audio {
		r.Audio = ""
	}
	return nil
}

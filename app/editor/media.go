package editor

import (
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/effectcode"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
)

var audioExtensions = []string{
	".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".mp4", ".mov",
}

// The effects that bring in each kind of file, through a parameter called file.
const (
	videoEffect   effects.ID = "synth.video"
	pictureEffect effects.ID = "synth.image"
	modelEffect   effects.ID = "synth3d.model3d"
	lutEffect     effects.ID = "filter.cubeLut"
)

// importable lists the kinds of file that can be imported.
var importable = []effects.Media{effects.VideoMedia, effects.PictureMedia, effects.ModelMedia, effects.LUTMedia}

// mediaChooser asks for the pictures, videos, sounds and other files that a project uses.
type mediaChooser struct {
	state   *ui.State
	dialogs *dialogs.Queue
	tasks   *task.Queue
	search  *effectSearch
	code    *effectcode.Controller

	lastDir string // where this project's last such file was found
}

func (m *mediaChooser) projectOpened() { m.lastDir = "" }

// choose opens a file dialog. Unless d names a folder, it starts where the last file was found.
func (m *mediaChooser) choose(d *dialog.File, then func(path string)) {
	if d.Dir == "" {
		d.Dir = m.lastDir
	}
	d.Then = func(path string) {
		m.lastDir = filepath.Dir(path)
		then(path)
	}
	m.dialogs.ChooseFile(d)
}

func (m *mediaChooser) askAudio() { m.askFile(graph.FileRef{Param: "audio", Path: m.state.Doc.Audio}) }

// relinkNext asks for the first file that is missing.
func (m *mediaChooser) relinkNext() {
	refs := m.state.Project.Files()
	if i := slices.IndexFunc(refs, func(ref graph.FileRef) bool { return m.state.Missing[ref.Path] }); i >= 0 {
		m.askFile(refs[i])
	}
}

// askFile asks for another file in place of one that the document names. A file that is missing is relinked, together
// with any others that have moved in the same way.
func (m *mediaChooser) askFile(ref graph.FileRef) {
	if m.askFont(ref) {
		return
	}
	d := m.dialogFor(ref)
	if m.state.Missing[ref.Path] {
		d.Name = filepath.Base(ref.Path)
		d.Title = "Find " + d.Name
		d.Verb = "Relink"
		m.choose(d, func(path string) { m.relink(ref.Path, path) })
		return
	}
	if filepath.IsAbs(ref.Path) {
		d.Dir = filepath.Dir(ref.Path)
	}
	m.choose(d, func(path string) { m.state.Edit(ref.PointTo(path)) })
}

// dialogFor returns a dialog that lists the kinds of file that ref can name.
func (m *mediaChooser) dialogFor(ref graph.FileRef) *dialog.File {
	st := m.state
	d := &dialog.File{Verb: "Choose", Extensions: []string{filepath.Ext(ref.Path)}}
	n := st.Doc.Nodes[ref.Node]
	if n == nil || n.Values[ref.Param].Text != ref.Path { // A missing file may belong to any graph of the project.
		for _, g := range st.Project.Graphs() {
			if other := g.Nodes[ref.Node]; other != nil && ref.Path != "" && other.Values[ref.Param].Text == ref.Path {
				n = other
			}
		}
	}
	switch {
	case n != nil:
		d.Title = "Choose a file for " + st.Title(n)
		d.Sequences = true
		if def, ok := st.Catalog.Lookup(n.Effect); ok {
			if p, ok := def.Param(ref.Param); ok {
				d.Extensions = p.File.Extensions()
			}
		}
	case ref.Param == graph.FontParam:
		d.Title = "Choose a font file"
	default:
		d.Title = "Choose the project's audio"
		d.Extensions = audioExtensions
	}
	return d
}

func (m *mediaChooser) relink(from, to string) {
	doc := m.state.Project
	m.tasks.Start(func() func() {
		edit := doc.Relink(from, to)
		return func() { m.state.Do(ui.Edit{Edit: edit, Project: true}) }
	})
}

func (m *mediaChooser) askImport() {
	d := &dialog.File{Title: "Import a picture, a video, a model or a LUT", Verb: "Import", Sequences: true}
	for _, kind := range importable {
		d.Extensions = append(d.Extensions, kind.Extensions()...)
	}
	m.choose(d, func(path string) { m.importFiles(path) })
}

func (m *mediaChooser) askShader() {
	d := &dialog.File{Title: "Add a shader file", Verb: "Add", Extensions: effects.ShaderFormat.Extensions()}
	m.choose(d, m.code.AddShaderFile)
}

// importFiles adds a node for each file. A blank project takes its settings from the first, if that is a video.
func (m *mediaChooser) importFiles(paths ...string) {
	blank := isBlank(m.state.Project)
	m.tasks.Start(func() func() {
		var readers []effects.ID
		for _, path := range paths {
			readers = append(readers, readerOf(path))
		}
		var settings []graph.Edit
		if blank && readers[0] == videoEffect {
			settings = settingsOfVideo(paths[0])
		}
		return func() {
			if !isBlank(m.state.Project) {
				settings = nil
			}
			for i, path := range paths {
				m.addReader(readers[i], path, settings...)
				if len(settings) > 0 {
					m.dialogs.Inform("The project takes its size, frame rate and duration from " + filepath.Base(path))
				}
				settings = nil
			}
		}
	})
}

// isBlank reports whether a project has no nodes, and still has the size and the timing of a new one.
func isBlank(doc *graph.Document) bool {
	blank := graph.New()
	return len(doc.Nodes) == 0 && doc.Width == blank.Width && doc.Height == blank.Height && doc.Loop == blank.Loop &&
		doc.Timeline.FPS == 0 && doc.Timeline.Duration == 0
}

// settingsOfVideo returns the edits that give a project the size, the frame rate and the duration of a video file.
// It returns none unless the file states all three, within the limits of a project.
func settingsOfVideo(path string) []graph.Edit {
	source, err := media.Probe(media.Request{Path: path, Accept: effects.VideoMedia})
	if err != nil || source.Kind != media.VideoSource || source.Video.Length == 0 {
		return nil
	}
	rate := source.Video.Rate
	if mean := source.Video.MeanRate; rate == 0 || mean > 0 && rate > 1.5*mean { // The rate counts fields or ticks.
		rate = mean
	}
	edits := []graph.Edit{
		graph.SetSize{Width: source.Width, Height: source.Height},
		graph.SetFrameRate{FPS: rate},
		graph.SetDuration{Seconds: max(math.Round(source.Video.Length*rate), 1) / rate},
	}
	if _, err := (graph.Batch{Edits: edits}).Apply(graph.New()); err != nil {
		return nil
	}
	return edits
}

// addReader adds the node that shows a file. The edits in more are part of the same undo step.
func (m *mediaChooser) addReader(effect effects.ID, path string, more ...graph.Edit) {
	if project.IsShader(path) {
		m.code.AddShaderFile(path)
		return
	}
	def, ok := m.state.Catalog.Lookup(effect)
	if !ok {
		m.dialogs.Warn(fmt.Errorf("%s is not a picture, a video, a model or a LUT", filepath.Base(path)))
		return
	}
	file := graph.FileRef{Node: m.state.Doc.FreshID(effect), Param: "file"}
	m.search.addWhereSeen(def, append(more, file.PointTo(path))...)
}

// readerOf returns the effect that shows a file, or "". It may read the file, to tell whether a picture is animated.
func readerOf(path string) effects.ID {
	switch {
	case effects.PictureMedia.Has(path):
		source, err := media.Probe(media.Request{Path: path, Accept: effects.VideoMedia})
		if numbered.IsPattern(path) || err == nil && source.Moves() {
			return videoEffect
		}
		return pictureEffect
	case effects.VideoMedia.Has(path):
		return videoEffect
	case effects.ModelMedia.Has(path):
		return modelEffect
	case effects.LUTMedia.Has(path):
		return lutEffect
	}
	return ""
}

// copiedFiles returns the files that text names as a file manager copies them, with a path or a file: URL on each line.
// It returns nil unless all of them can be imported.
func copiedFiles(text string) (paths []string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		path := strings.TrimSpace(line)
		if link, err := url.Parse(path); err == nil && link.Scheme == "file" {
			path = link.Path
		}
		known := slices.ContainsFunc(importable, func(kind effects.Media) bool { return kind.Has(path) })
		if !known && !project.IsShader(path) || !filepath.IsAbs(path) {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}

package editor

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/ui/dialog"
)

// readers are the effects that bring each kind of file in, through a parameter called file.
var readers = []struct {
	media  effects.Media
	effect effects.ID
}{
	{effects.VideoMedia, "synth.video"}, // first, so that a GIF moves
	{effects.PictureMedia, "synth.image"},
	{effects.MeshMedia, "render.mesh"},
	{effects.LUTMedia, "filter.cubeLut"},
}

// readerOf returns the effect that shows a file, or nil. A numbered sequence plays as a video.
func (e *editor) readerOf(path string) *effects.Definition {
	for _, r := range readers {
		if r.media.Has(path) || r.media == effects.VideoMedia && effects.PictureMedia.Has(path) && numbered.IsPattern(path) {
			def, _ := e.Catalog.Lookup(r.effect)
			return def
		}
	}
	return nil
}

func (e *editor) askImport() {
	d := &dialog.File{Title: "Import a picture, a video, a mesh or a LUT", Verb: "Import", Sequences: true, Then: e.importFile}
	for _, r := range readers {
		d.Extensions = append(d.Extensions, r.media.Extensions()...)
	}
	e.askMedia(d)
}

func (e *editor) importFile(path string) {
	def := e.readerOf(path)
	if def == nil {
		e.toast.refuse(fmt.Errorf("%s is not a picture, a video, a mesh or a LUT", filepath.Base(path)))
		return
	}
	e.addNew(def, graph.FileRef{Node: e.Doc.FreshID(def.ID), Param: "file"}.PointTo(path))
}

// copiedFiles returns the files that text names, as a file manager copies them: a path or a file: URL
// on each line. It returns none unless all can be imported.
func (e *editor) copiedFiles(text string) (paths []string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		path := strings.TrimSpace(line)
		if link, err := url.Parse(path); err == nil && link.Scheme == "file" {
			path = link.Path
		}
		if !filepath.IsAbs(path) || e.readerOf(path) == nil {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}

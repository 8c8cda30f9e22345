package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/dialog"
)

// lookoutPause is the least time between two looks for missing files, so that a drag does not look on every frame.
const lookoutPause = 100 * time.Millisecond

var audioExtensions = []string{".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".mp4", ".mov"}

// lookout follows the files that the document names: which of them the disk lacks, and when they change.
type lookout struct {
	doc     *graph.Document // that was last looked at; nil to look again
	running bool

	watched []string
	halt
	changes int
}

func (e *editor) followFiles() {
	s, doc := &e.lookout, e.Doc
	if s.running || s.doc == doc {
		return
	}
	s.doc, s.running = doc, true
	e.tasks.running.Go(func() {
		missing := map[string]bool{}
		for _, ref := range doc.MissingFiles() {
			missing[ref.Path] = true
		}
		var paths []string
		for _, ref := range doc.Files() {
			paths = append(paths, ref.Path)
		}
		e.tasks.post(func() { e.Missing = missing; e.watchMedia(paths) })
		time.Sleep(lookoutPause)
		e.tasks.post(func() { s.running = false })
	})
}

// watchMedia has the files at paths read again after each change, in place of any others.
func (e *editor) watchMedia(paths []string) {
	l := &e.lookout
	if slices.Equal(paths, l.watched) {
		return
	}
	l.unwatch()
	if l.watched = paths; len(paths) == 0 {
		return
	}
	stop := l.renew()
	reread := func() { e.tasks.post(func() { l.doc = nil; l.changes++ }) }
	e.tasks.running.Go(func() {
		for again := true; again; {
			var err error
			if again, err = awaitChange(paths, stop, reread); err != nil {
				e.tasks.post(func() { e.toast.refuse(fmt.Errorf("changes to media files will not show: %w", err)) })
			}
		}
	})
}

// awaitChange reports true once a file has changed and come to rest, and false if stop is closed first.
// It calls watching when no later change can be missed.
func awaitChange(paths []string, stop <-chan struct{}, watching func()) (bool, error) {
	files, touched := filesAt(paths), make(chan struct{}, 1)
	end, err := library.WatchFiles(files, func() {
		select {
		case touched <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return false, err
	}
	defer end()
	watching()
	var rested <-chan time.Time
	for tick := time.Tick(watchInterval); ; {
		select {
		case <-stop:
			return false, nil
		case <-touched:
			rested = time.After(lookoutPause)
		case <-rested:
			return true, nil
		case <-tick: // nothing tells of a new frame, or of a folder that comes or goes
			if !slices.Equal(files, filesAt(paths)) {
				return true, nil
			}
		}
	}
}

// filesAt lists the files that are there, with each frame of a sequence.
func filesAt(paths []string) (files []string) {
	for _, path := range paths {
		if found, err := numbered.Files(path); err == nil {
			files = append(files, found...)
		}
	}
	return files
}

// relinkNext asks for the first file that is missing.
func (e *editor) relinkNext() {
	refs := e.Doc.Files()
	if i := slices.IndexFunc(refs, func(ref graph.FileRef) bool { return e.Missing[ref.Path] }); i >= 0 {
		e.pickFile(refs[i])
	}
}

func (e *editor) pickAudio() { e.pickFile(graph.FileRef{Param: "audio", Path: e.Doc.Audio}) }

// pickFile asks for the file of a parameter, or for the project's audio. One that is missing is relinked.
func (e *editor) pickFile(ref graph.FileRef) {
	d := &dialog.File{Title: "Choose the project's audio", Verb: "Choose", Extensions: audioExtensions, Sequences: ref.Node != "",
		Then: func(path string) { e.edit(ref.PointTo(path)) }}
	if n := e.Doc.Nodes[ref.Node]; n != nil {
		d.Title, d.Extensions = "Choose a file for "+e.Title(n), []string{filepath.Ext(ref.Path)}
		if def, ok := e.Catalog.Lookup(n.Effect); ok {
			if p, ok := def.Param(ref.Param); ok {
				d.Extensions = p.File.Extensions()
			}
		}
	}
	if e.Missing[ref.Path] {
		d.Title, d.Verb, d.Name = "Find "+filepath.Base(ref.Path), "Relink", filepath.Base(ref.Path)
		d.Then = func(path string) { e.relink(ref.Path, path) }
	}
	e.askMedia(d)
	if !e.Missing[ref.Path] && filepath.IsAbs(ref.Path) {
		d.Dir = filepath.Dir(ref.Path)
	}
}

// askMedia opens a file dialog where the last such file was found.
func (e *editor) askMedia(d *dialog.File) {
	then := d.Then
	d.Then = func(path string) {
		e.file.mediaDir = filepath.Dir(path)
		then(path)
	}
	e.askFile(d)
	d.Dir = cmp.Or(e.file.mediaDir, d.Dir)
}

func (e *editor) relink(from, to string) {
	doc := e.Doc
	e.tasks.start(func() func() {
		edit := doc.Relink(from, to)
		return func() { e.edit(edit) }
	})
}

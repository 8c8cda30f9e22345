// Package workshop stands behind the editor's code pane. It follows the files of the effect that is
// shown, and carries out what the pane asks for.
package workshop

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
	"github.com/weft/weft/ui/code"
)

// Follower keeps the files of one effect as they are on disk. Its methods belong to one goroutine.
type Follower struct {
	// Changed is called, from another goroutine, whenever Files has something new.
	Changed func()

	current *following
}

// following is one effect being followed, by a goroutine of its own.
type following struct {
	library *library.Library
	id      effects.ID
	catalog *effects.Catalog
	stale   chan struct{}
	stop    chan struct{}
	files   atomic.Pointer[[]library.File]
}

// Files returns the files of an effect of a watched library, and follows those from now on. It never
// waits, so at first there are none. Call it for each frame.
func (f *Follower) Files(lib *library.Library, id effects.ID) []library.File {
	if f.current == nil || f.current.library != lib || f.current.id != id {
		f.Close()
		f.current = &following{library: lib, id: id, stale: make(chan struct{}, 1), stop: make(chan struct{})}
		f.current.files.Store(new([]library.File))
		go f.current.run(f.Changed)
	}
	if cat := lib.Catalog(); cat != f.current.catalog {
		f.current.catalog = cat
		f.current.outdate()
	}
	return *f.current.files.Load()
}

// Close stops following. The Follower can be used again.
func (f *Follower) Close() {
	if f.current != nil {
		close(f.current.stop)
		f.current = nil
	}
}

func (f *following) outdate() {
	select {
	case f.stale <- struct{}{}:
	default:
	}
}

// run watches the files themselves, because a save that changes only a comment makes no new catalog.
func (f *following) run(changed func()) {
	var watched []string
	unwatch := func() {}
	defer func() { unwatch() }()
	for {
		select {
		case <-f.stop:
			return
		case <-f.stale:
		}
		var files []library.File
		if origin, ok := f.library.Origin(f.id); ok {
			files, _ = origin.Files() // a library that has gone has none
		}
		if paths := onDisk(files); !slices.Equal(paths, watched) {
			if stop, err := library.WatchFiles(paths, f.outdate); err == nil { // the library's own watch reports a failure
				unwatch()
				watched, unwatch = paths, stop
				f.outdate() // for a save just before the watch began
			}
		}
		if !slices.Equal(files, *f.files.Load()) {
			f.files.Store(&files)
			changed()
		}
	}
}

func onDisk(files []library.File) (paths []string) {
	for _, file := range files {
		if file.Disk != "" {
			paths = append(paths, file.Disk)
		}
	}
	return paths
}

// Do carries out an action of the code pane. It may take a moment, so it belongs off the window's
// goroutine. For Create and Copy it returns the new effect, which a watch of lib will soon announce.
func Do(lib *library.Library, action code.Action) (effects.ID, error) {
	switch a := action.(type) {
	case code.Save:
		return "", save(a.Disk, a.Text)
	case code.OpenOutside:
		return "", openOutside(a.Disk)
	case code.Create:
		return inUserDir(func(dir string) (author.Made, error) { return author.Create(dir, a.Name, a.Kind) })
	case code.Copy:
		original, err := project.Original(lib, a.Effect)
		if err != nil {
			return "", err
		}
		return inUserDir(func(dir string) (author.Made, error) { return author.Fork(dir, copyName(lib, dir, a.Effect), original) })
	}
	panic(fmt.Sprintf("workshop: unknown action %T", action))
}

func inUserDir(build func(dir string) (author.Made, error)) (effects.ID, error) {
	dir, err := library.UserDir()
	if err != nil {
		return "", err
	}
	made, err := build(dir)
	return made.ID, err
}

// copyName returns the first of glowCopy, glowCopy2 and so on that is neither an effect nor a folder in dir.
func copyName(lib *library.Library, dir string, of effects.ID) string {
	stem := strings.TrimLeft(of.Func(), "_0123456789") + "Copy"
	stem = strings.ToLower(stem[:1]) + stem[1:]
	for name, i := stem, 2; ; name, i = stem+strconv.Itoa(i), i+1 {
		_, taken := lib.Origin(effects.NewID(effects.UserNamespace, name))
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil && !taken {
			return name
		}
	}
}

// save keeps the file's style of line ending, and its byte order mark.
func save(path, text string) error {
	const mark = "\ufeff"
	old, _ := os.ReadFile(path) // a file that has gone is written plainly
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(mark)) {
		text = mark + text
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

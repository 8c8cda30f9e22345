package store

import (
	"fmt"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/internal/pathtext"
)

func (e *encoder) path(path string) string {
	relative := e.from.Relative(path)
	text := pathtext.Encode(relative)
	if text != relative {
		e.needVersion2()
	}
	return quote(text)
}

func (e *encoder) paths(paths []string) string {
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = e.path(path)
	}
	return list(quoted)
}

// libraryOrigins writes the origins of each library, except the project's own folder, which reading adds again.
func (e *encoder) libraryOrigins(o *object, libraries graph.Libraries) {
	isOwnFolder := func(origin string) bool { return origin == e.from.Real() }
	written := map[string]bool{} // A file may list a library twice, but an object cannot have a key twice.
	for _, l := range libraries {
		others := slices.DeleteFunc(slices.Clone(l.Origins), isOwnFolder)
		if len(others) > maxOrigins {
			e.err = errTooManyOrigins
		}
		if len(others) > 0 && !written[l.Dir] {
			written[l.Dir] = true
			o.set(pathtext.Encode(e.from.Relative(l.Dir)), e.paths(others))
		}
	}
}

func (d *decoder) path(text string) string { return d.folder.Absolute(pathtext.Decode(text)) }

func (d *decoder) paths() []string {
	var paths []string
	d.array(func() {
		if text := d.string(); text != "" {
			paths = append(paths, d.path(text))
		}
	})
	return paths
}

// maxOrigins bounds the origins of one library, since each effect is compared with each of them.
const maxOrigins = 100

var errTooManyOrigins = fmt.Errorf("a library has at most %d origins", maxOrigins)

func (d *decoder) libraryOrigins(dir string) {
	at := d.nextSpan()
	origins := d.paths()
	if len(origins) > maxOrigins {
		d.add(diag.Errorf(at, codeLimit, "%v", errTooManyOrigins))
	}
	nilmap.Put(&d.origins, d.path(dir), origins)
}

// confineLibraries gives each library the origins that the file records, and the file's own folder if that lies
// inside the library. What a file says can therefore only narrow what its effects may read.
func (d *decoder) confineLibraries() {
	for i := range d.doc.Libraries {
		l := &d.doc.Libraries[i]
		l.Origins = slices.Clone(d.origins[l.Dir])
		if d.folder.IsBelow(l.Dir) && !slices.Contains(l.Origins, d.folder.Real()) {
			l.Origins = append(l.Origins, d.folder.Real())
		}
	}
}

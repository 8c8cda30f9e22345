// Package files reads the files of one library and nothing outside it, and remembers what it read.
package files

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
)

// maxSize is the limit on one file, in bytes.
const maxSize = 16 << 20

// Reader reads a library's files by their slash-separated paths. It is safe for concurrent use.
type Reader struct {
	job  effects.Job
	disk disk // nil when job.Files holds the library

	mu   sync.Mutex
	read map[string]file
}

// disk is an open folder or zip.
type disk interface {
	fs.FS
	io.Closer
}

type file struct {
	text  string
	err   error
	input effects.Input
}

// Open returns a reader for the job's library.
func Open(job effects.Job) (*Reader, error) {
	r := &Reader{job: job, read: map[string]file{}}
	switch {
	case job.Zipped:
		archive, err := OpenZip(job.Root)
		if err != nil {
			return nil, err
		}
		r.disk = archive
	case job.Root != "":
		folder, err := openFolder(job)
		if err != nil {
			return nil, err
		}
		r.disk = folder
	}
	return r, nil
}

// Close releases the library's folder or zip.
func (r *Reader) Close() {
	if r.disk != nil {
		_ = r.disk.Close() // nothing was written
	}
}

// Read returns a file's text, without a byte order mark and with lines that end in "\n". A file is read only once,
// so that all callers see the same text. An error names the file, and matches fs.ErrNotExist if the file is missing.
func (r *Reader) Read(name string) (string, error) {
	f := r.file(name)
	return f.text, f.err
}

// Named returns the text of a file, given the name that diagnostics use for it. It returns "" for an unread file.
func (r *Reader) Named(name string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	for path, f := range r.read {
		if r.job.Name(path) == name {
			return f.text
		}
	}
	return ""
}

// Raw returns a file's bytes without decoding them, so that the file can be copied.
func (r *Reader) Raw(name string) ([]byte, error) {
	data, err := r.bytes(name)
	if err != nil {
		return nil, r.explain(name, err)
	}
	return data, nil
}

// Below returns the sorted paths of an effect's regular files, at any depth in its folder. It leaves out hidden
// files, links, and the folders of other effects.
func (r *Reader) Below(dir string) []string {
	var found []string
	for name := range r.job.Files {
		if strings.HasPrefix(name, dir+"/") {
			found = append(found, name)
		}
	}
	if r.disk != nil {
		// A folder that cannot be read ends the walk, and adds no files.
		_ = fs.WalkDir(r.disk, dir, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case name == dir:
			case entry.IsDir() && r.skipsFolder(name):
				return fs.SkipDir
			case entry.Type().IsRegular() && entry.Name()[0] != '.':
				found = append(found, name)
			}
			return err
		})
	}
	slices.Sort(found)
	return found
}

// skipsFolder reports whether a folder inside an effect's folder is not part of that effect.
func (r *Reader) skipsFolder(dir string) bool {
	name := path.Base(dir)
	return name[0] == '.' || name == "node_modules" || slices.ContainsFunc(r.List(dir), IsDefinition)
}

// IsDefinition reports whether a file makes its folder an effect.
func IsDefinition(name string) bool {
	base := path.Base(name)
	return base == effects.DefinitionFile || base == effects.PortableFile || base == effects.ComponentFile
}

// IsLicence reports whether a file's name is one that licences and notices usually have.
func IsLicence(name string) bool {
	stem := strings.ToUpper(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, stem)
}

// List returns the sorted names of the files in a folder, without hidden ones. An unreadable folder has none.
func (r *Reader) List(dir string) []string {
	return strings.FieldsFunc(r.file(dir+"/").text, func(r rune) bool { return r == '\n' })
}

// Above looks for name in dir and then in each folder above it, and returns the first that exists.
func (r *Reader) Above(dir, name string) (found, text string, err error) {
	for ; ; dir = path.Dir(dir) {
		found = path.Join(dir, name)
		text, err = r.Read(found)
		if !errors.Is(err, fs.ErrNotExist) || dir == "." || dir == r.job.Scope {
			return found, text, err
		}
	}
}

// Input returns the present state of the file that an effects.Input names.
func (r *Reader) Input(name string) effects.Input { return r.file(name).input }

// Inputs lists every file and folder that was asked for, sorted by path.
func (r *Reader) Inputs() []effects.Input {
	r.mu.Lock()
	defer r.mu.Unlock()
	inputs := make([]effects.Input, 0, len(r.read))
	for _, name := range slices.Sorted(maps.Keys(r.read)) {
		inputs = append(inputs, r.read[name].input)
	}
	return inputs
}

func (r *Reader) file(name string) file {
	r.mu.Lock()
	f, ok := r.read[name]
	r.mu.Unlock()
	if ok {
		return f
	}
	f = r.load(name)
	r.mu.Lock()
	defer r.mu.Unlock()
	if first, ok := r.read[name]; ok {
		return first
	}
	r.read[name] = f
	return f
}

func (r *Reader) load(name string) file {
	f := file{input: effects.Input{Path: name}}
	data, err := r.bytes(name)
	if err == nil {
		data, err = Decode(data)
	}
	switch {
	case err == nil:
		f.text = string(data)
		f.input.Sum = sha256.Sum256(data)
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		f.err = fmt.Errorf("%s: %w", r.job.Name(name), fs.ErrNotExist)
	default:
		f.err = r.explain(name, err)
		f.input.Sum = sha256.Sum256([]byte("\x00" + f.err.Error()))
	}
	return f
}

// Decode returns the contents of a text file as Read gives them.
func Decode(data []byte) (text []byte, err error) {
	if len(data) > 0 && data[0] >= 0xef { // only then can it start with a byte order mark
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return data, err
}

func (r *Reader) bytes(name string) ([]byte, error) {
	dir, isList := strings.CutSuffix(name, "/")
	switch {
	case !filepath.IsLocal(filepath.FromSlash(dir)):
		return nil, errors.New("it is outside the library")
	case isList:
		return r.listing(dir), nil
	case r.disk != nil:
		return r.fromDisk(name)
	}
	data, ok := r.job.Files[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

func (r *Reader) fromDisk(name string) ([]byte, error) {
	f, err := r.disk.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fs.ErrNotExist
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > maxSize:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxSize>>20)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, maxSize))
	return data.Bytes(), err
}

func (r *Reader) listing(dir string) []byte {
	var names []string
	if r.disk != nil {
		entries, _ := fs.ReadDir(r.disk, dir) // a folder that cannot be read lists nothing
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	for name := range r.job.Files {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
	slices.Sort(names)
	return []byte(strings.Join(names, "\n"))
}

// explain returns an error that says why a file cannot be read, although it may exist. If the file is outside the
// library, the error names the folder that holds both the file and the library.
func (r *Reader) explain(name string, err error) error {
	err = diag.WithoutPath(err)
	if r.leavesScope(name) {
		return fmt.Errorf("%s is outside %s, the folder that this effect came in with the project; "+
			"to allow it, add the library %s yourself", r.job.Name(name), r.job.Name(r.job.Scope), r.job.Library)
	}
	target := filepath.FromSlash(name)
	how := "is"
	inFolder := r.disk != nil && !r.job.Zipped
	if inFolder && filepath.IsLocal(target) {
		root, _ := filepath.EvalSymlinks(r.job.Root)
		linked, _ := filepath.EvalSymlinks(filepath.Join(r.job.Root, target))
		rel, _ := filepath.Rel(root, linked) // "" if any step failed
		target = cmp.Or(rel, target)
		how = "links to a place"
	}
	enclosing := r.job.Library
	for step := range strings.SplitSeq(filepath.ToSlash(target), "/") {
		if step == ".." {
			enclosing = filepath.Join(enclosing, step)
		}
	}
	if !inFolder || enclosing == r.job.Library {
		return fmt.Errorf("cannot read %s: %w", r.job.Name(name), err)
	}
	return fmt.Errorf("%s %s outside the library %s; to allow it, add %s as the library instead",
		r.job.Name(name), how, r.job.Library, enclosing)
}

// leavesScope reports whether a path leads out of the job's Scope, directly or through a symbolic link.
func (r *Reader) leavesScope(name string) bool {
	if r.job.Scope == "" {
		return false
	}
	scope := filepath.Join(r.job.Root, filepath.FromSlash(r.job.Scope))
	target := filetree.Real(filepath.Join(r.job.Root, filepath.FromSlash(name)))
	return !filetree.Within(target, scope)
}

package model

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft/weft/effects"
)

// The limits of a model.
const (
	// MaxCorners is the most corners of triangles. A mesh counts once for each node that shows it, and lines and
	// points count as the solids that stand for them.
	MaxCorners   = 4096 * 4096
	MaxMaterials = 1024 // that are in use
	maxNodes     = 100_000
	maxWarnings  = 8
)

// ErrTooManyTriangles is the fault of a model that passes MaxCorners.
var ErrTooManyTriangles = fmt.Errorf("the mesh has more than the limit of %d triangles", MaxCorners/3)

// Files gives a reader the model's own file, and those that the model names.
type Files interface {
	Read(path string) ([]byte, error)
	Exists(path string) bool
}

// Read reads a model in the format that its extension names, which is OBJ for any that it does not know.
// The error does not name the file, unless it is a diag.List, which locates a fault within it.
func Read(file string, files Files) (*Model, error) {
	data, err := files.Read(file)
	if err != nil {
		return nil, err
	}
	r := &reader{Model: &Model{}, file: file, files: files, imageAt: map[string]int{}}
	read := readOBJ
	switch strings.ToLower(filepath.Ext(file)) {
	case ".gltf", ".glb":
		read = readGLTF
	case ".stl":
		read = readSTL
	case ".ply":
		read = readPLY
	}
	if err := read(r, data); err != nil {
		return nil, err
	}
	if err := r.checkSize(); err != nil {
		return nil, err
	}
	return r.Model, nil
}

// reader is what the readers of all formats share.
type reader struct {
	*Model
	file    string
	files   Files
	imageAt map[string]int // the index of each image that is a file, by its path
}

func (r *reader) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); len(r.Warnings) < maxWarnings && !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// showAlone makes some primitives the whole model. It leaves out those that are empty.
func (r *reader) showAlone(primitives ...Primitive) {
	isEmpty := func(p Primitive) bool { return len(p.Indices) == 0 }
	r.Meshes = []Mesh{{Primitives: slices.DeleteFunc(primitives, isEmpty)}}
	r.Nodes = []Node{{Parent: None, Skin: None, Matrix: Identity}}
}

func (r *reader) checkSize() error {
	corners := 0
	materials := map[int]bool{}
	for _, p := range r.Parts() {
		materials[p.Material] = true
		corners += p.solidCorners()
		if corners > MaxCorners {
			return ErrTooManyTriangles
		}
	}
	switch {
	case corners == 0:
		return errors.New("it has no faces, lines or points")
	case len(materials) > MaxMaterials:
		return fmt.Errorf("it uses %d materials, and the limit is %d", len(materials), MaxMaterials)
	}
	return nil
}

// find returns the path of a file that another file names, or "". An absolute name leads to the author's computer, so
// it counts as a file that has moved, and those are looked for beside the other. Only the kinds of file that belong
// to models may lie outside that folder, because Collect copies whatever a model names.
func (r *reader) find(from, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	places := []string{path.Base(name), "textures/" + path.Base(name)}
	extension := strings.ToLower(path.Ext(name))
	belongs := extension == ".bin" || extension == ".mtl" || effects.PictureMedia.Has(name)
	isRelative := !strings.HasPrefix(name, "/") && !strings.Contains(name, ":")
	if isRelative {
		places = slices.Insert(places, 0, name)
	}
	for _, place := range places {
		found := filepath.Join(filepath.Dir(from), filepath.FromSlash(place))
		relative, _ := filepath.Rel(filepath.Dir(r.file), found) // Both start from the same folder.
		if (belongs || filepath.IsLocal(relative)) && r.files.Exists(found) {
			return found
		}
	}
	return ""
}

// imageFile returns the index of the image in a file that another file names. It warns, and returns None, if there is
// no such file.
func (r *reader) imageFile(from, name string) int {
	found := r.find(from, name)
	if found == "" {
		r.warn("the texture %q is missing", name)
		return None
	}
	index, known := r.imageAt[found]
	if !known {
		index = len(r.Images)
		r.imageAt[found] = index
		r.Images = append(r.Images, Image{Path: found})
	}
	return index
}

// decodeText returns the contents of a text file without its byte order mark, which may be that of UTF-16.
func decodeText(data []byte) string {
	if bytes.HasPrefix(data, []byte{0xfe, 0xff}) || bytes.HasPrefix(data, []byte{0xff, 0xfe}) {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It replaces what it cannot decode.
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}

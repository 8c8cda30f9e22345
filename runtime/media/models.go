package media

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media/model"
)

// Model is a 3D model that has been read. It must not be changed.
type Model struct {
	*model.Packed
	// Source gives the lists of the model's batches. Its Version covers all the files that the model needs.
	Source Source

	files modelFiles
	err   error // why it could not be read
}

// modelFiles reads the files of a model. It holds the version of each file that was asked for, or missingFile.
type modelFiles map[string]fileVersion

var missingFile = fileVersion{size: -1}

func currentVersion(path string) fileVersion {
	version, err := versionOf(path)
	if err != nil {
		return missingFile
	}
	return version
}

func (f modelFiles) Exists(path string) bool {
	if _, known := f[path]; !known {
		f[path] = currentVersion(path)
	}
	return f[path] != missingFile
}

func (f modelFiles) Read(path string) ([]byte, error) {
	if path == "" {
		return []byte(placeholderMesh), nil
	}
	if !f.Exists(path) {
		_, err := versionOf(path)
		return nil, cmp.Or(err, errChanged)
	}
	file, err := openSource(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, file.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// version returns text that changes when one of the files does, or comes or goes.
func (f modelFiles) version() string {
	hash := fnv.New64a()
	for _, path := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintln(hash, path, f[path])
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

func (f modelFiles) changed() bool {
	for path, version := range f {
		if currentVersion(path) != version {
			return true
		}
	}
	return false
}

// models remembers failures too, since the files that a broken model needs must still be watched.
var models = cache[Request, *Model]{budget: 1 << 30, cost: (*Model).bytes}

// bytes returns about how much memory the model holds. Even a failure counts for something.
func (m *Model) bytes() int {
	total := 1 << 20
	if m.Packed == nil {
		return total
	}
	for _, batch := range m.Batches {
		for _, list := range batch.Lists {
			total += 4 * cap(list)
		}
	}
	for _, image := range m.Images {
		total += len(image.Data)
	}
	return total
}

// LoadModel reads a model, unless it has done so since the model's files last changed. Its errors are as Probe's, and
// it too may be called from any goroutine.
func LoadModel(r Request) (*Model, error) {
	m := cachedModel(r, "")
	return m, m.err
}

// cachedModel returns the model of that version if it is at hand, and otherwise the model as it is now.
func cachedModel(r Request, version string) *Model {
	r = Request{Path: r.Path, Accept: effects.ModelMedia, Fit: r.Fit, ZUp: r.ZUp}
	read := func() (*Model, error) { return readModel(r), nil }
	m, _ := models.get(r, read) // A failure is in the Model.
	if m.Source.Version != version && m.files.changed() {
		models.forget(r)
		m, _ = models.get(r, read)
	}
	return m
}

// largeModelBytes is the size above which the memory that reading took is given back at once. That is several times the
// model's own, and would still be held while the model's textures are made.
const largeModelBytes = 16 << 20

func readModel(r Request) *Model {
	m := &Model{files: modelFiles{}}
	whole, err := model.Read(r.Path, m.files)
	if err == nil {
		m.Packed, err = whole.Pack(model.Placement{Fit: r.Fit, ZUp: r.ZUp})
	}
	if m.bytes() > largeModelBytes {
		debug.FreeOSMemory()
	}
	m.err = unnamed(err)
	m.Source = Source{Request: r, Kind: ModelSource, Version: m.files.version()}
	return m
}

// Companions returns the other files that a model needs, such as its buffers, its materials and its textures. It
// returns nil for a file that is not a model. It reads the whole model, so it may be slow.
func Companions(path string) (paths []string) {
	if !effects.ModelMedia.Has(path) {
		return nil
	}
	// This is the usual request of a node, so the model is most often read only once.
	for other, version := range cachedModel(Request{Path: path, Fit: true}, "").files {
		if other != path && version != missingFile {
			paths = append(paths, other)
		}
	}
	slices.Sort(paths)
	return paths
}

// Model returns the model behind a ModelSource, a PoseSource or an embedded picture.
func (s Source) Model() (*Model, error) {
	m := cachedModel(s.Request, s.Version)
	if m.Source.Version != s.Version {
		return nil, errChanged
	}
	return m, m.err
}

// ListPart returns the part of a ModelSource that holds one list of a batch.
func ListPart(batch int, list model.List) int { return batch*int(model.Lists) + int(list) }

func (s Source) decodeList(part int) ([]byte, error) {
	m, err := s.Model()
	if err != nil {
		return nil, err
	}
	list := model.List(part % int(model.Lists))
	return ListTexels(m.Batches[part/int(model.Lists)].Lists[list], list.Width()), nil
}

// ListTexels returns a list whose items have that many floats as whole rows of its texture.
func ListTexels(floats []float32, width int) []byte {
	row := min(width*effects.ObjectRow, len(floats))
	rows := make([]float32, len(floats)+(row-len(floats)%row)%row)
	copy(rows, floats)
	return FloatBytes(rows)
}

// FloatBytes returns the memory of some floats.
func FloatBytes(floats []float32) []byte { return sliceOf[byte](floats) }

// MapUse says what a material takes from a picture.
type MapUse uint8

// The uses of a picture.
const (
	CutOutColours MapUse = iota // its colours and its alpha
	OpaqueColours               // its colours alone, even where it is transparent
	MapData                     // its numbers as they are stored
)

// Map returns the source for one of the model's images. Its error names the image.
func (m *Model) Map(index int, use MapUse) (Source, error) {
	r := Request{Path: m.Images[index].Path, Accept: effects.PictureMedia}
	name := "the texture " + filepath.Base(r.Path)
	if r.Path == "" {
		r = m.Source.Request
		r.Embedded = index + 1
		name = fmt.Sprint("embedded texture ", r.Embedded)
	}
	r.Opaque = use != CutOutColours
	r.Straight = use == MapData
	s := Source{Request: r, Kind: PictureSource, Version: m.Source.Version}
	var err error
	if r.Embedded > 0 {
		err = s.probePicture(r.Path)
	} else {
		s, err = Probe(r)
	}
	if err == nil && s.Moves() {
		err = errors.New("it is not a still picture")
	}
	if err != nil {
		return s, fmt.Errorf("%s is left out, because %w", name, err)
	}
	return s, nil
}

// openPicture opens a picture file, or the picture that is embedded in the source's model.
func (s Source) openPicture(path string) (sourceFile, error) {
	if s.Embedded == 0 {
		return openSource(path)
	}
	m, err := s.Model()
	if err != nil {
		return sourceFile{}, err
	}
	data := bytes.NewReader(m.Images[s.Embedded-1].Data)
	return sourceFile{io.NewSectionReader(data, 0, data.Size()), io.NopCloser(data)}, nil
}

// makeOpaque sets the alpha of all the source's texels to 1.
func (s Source) makeOpaque(texels []byte) {
	one := []byte{0xff}
	if s.Format == halfFormat {
		one = []byte{0x00, 0x3c}
	}
	for texel := range slices.Chunk(texels, 4*len(one)) {
		copy(texel[3*len(one):], one)
	}
}

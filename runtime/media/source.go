// Package media turns pictures, video, cameras, text, models and look-up tables into texels.
// Probe tells the planner a source's size, and the engine then calls Decode or Play.
// docs/guide/media.md lists the formats.
package media

import (
	"image"
	"path/filepath"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/numbered"
)

// SourceKind says how a Source is read.
type SourceKind uint8

// The kinds of source.
const (
	PictureSource SourceKind = iota
	SequenceSource
	VideoSource
	MeshSource
	LUTSource
	TextSource
	CameraSource
	AnimationSource // an animated PNG, WebP or GIF
	StopsSource     // a curve or a gradient
	PathSource
	VectorSource // an SVG picture
	StreamSource // the pictures of another program
	ModelSource  // the lists of a model for a 3D scene
	PoseSource   // the table that poses such a model
)

// IsGeometry reports whether a source of this kind holds a mesh or a part of one.
func (k SourceKind) IsGeometry() bool { return k == MeshSource || k == ModelSource || k == PoseSource }

// Texture formats that sources have.
const (
	byteFormat  = "rgba8unorm"
	halfFormat  = "rgba16float"
	floatFormat = "rgba32float"
)

// Source is what is known of a file without decoding it: enough to plan its textures. It is plain data,
// and two are equal only for the same version of a file, read in the same way.
type Source struct {
	Request
	Kind          SourceKind
	Version       string
	Width, Height int    // of its textures
	Format        string // likewise

	// Warning is a fault that does not stop the file from being shown, or "". It is worded as Probe's errors are.
	Warning string

	Video VideoStream
}

// Request names a file and how it is wanted.
type Request struct {
	Path   string        // "" for a placeholder
	Accept effects.Media // which decides whether a GIF moves
	// Plain asks for a picture as an externalTexture has it: with straight alpha and its top row first.
	// Otherwise it is like any other texture, premultiplied and with its bottom row first.
	Plain bool
	// Straight asks for a still picture as data: with straight alpha, and with no conversion of its colours.
	Straight bool
	Fit      bool // centres a mesh and scales it into the unit sphere
	ZUp      bool // turns a model so that its z axis points up
	Opaque   bool // asks for a still picture's straight colours, with an alpha of 1
	Embedded int  // the number, from 1, of a picture inside the model at Path; 0 for a file of its own
	// Frame is the size in pixels at which a path or an SVG picture must be sharp. Such a picture is drawn to fit it,
	// or to cover it if Covers is set. Without a Frame, it has the size that its file gives.
	Frame  image.Point
	Covers bool
}

func (r Request) premultiplies() bool { return !r.Plain && !r.Straight && !r.Opaque }

// Moves reports whether the source is read a frame at a time, through a Clip.
func (s Source) Moves() bool {
	return s.Kind == SequenceSource || s.Kind == VideoSource || s.Kind == AnimationSource
}

// IsPlayed reports whether a playhead chooses what the source shows.
func (s Source) IsPlayed() bool { return s.Moves() || s.Kind == PoseSource }

var (
	probed  = cache[Source, Source]{budget: 4096, cost: func(Source) int { return 1 }}
	decoded = cache[Source, [][]byte]{
		budget: 512 << 20,
		cost:   func(parts [][]byte) int { return len(parts) * len(parts[0]) },
	}
)

// Probe reads as little of a file as tells its size. Its error does not name the file, unless it is a
// diag.List, which locates a fault within it. It may be called from any goroutine.
func Probe(r Request) (Source, error) {
	s := Source{Request: r, Kind: r.kind()}
	files, err := r.files()
	if err != nil {
		return s, unnamed(err)
	}
	s.Version, err = combinedVersion(files)
	if err != nil {
		return s, unnamed(err)
	}
	return probed.get(s, func() (Source, error) {
		switch s.Kind {
		case VideoSource:
			err = s.probeVideo()
		case SequenceSource:
			s.Warning = gapWarning(files)
			err = s.probePicture(files[0].Path)
		case VectorSource:
			err = s.probeVector()
		case MeshSource:
			err = s.probeMesh()
		case LUTSource:
			err = s.probeLUT()
		default:
			err = s.probeStillOrAnimation()
		}
		return s, unnamed(err)
	})
}

func (r Request) kind() SourceKind {
	switch {
	case r.Accept == effects.MeshMedia:
		return MeshSource
	case r.Accept == effects.LUTMedia:
		return LUTSource
	case r.Path == "" || strings.HasPrefix(r.Path, effects.Bundled):
		return PictureSource
	case IsVector(r.Path):
		return VectorSource
	case numbered.IsPattern(r.Path):
		return SequenceSource
	case effects.PictureMedia.Has(r.Path) || strings.EqualFold(filepath.Ext(r.Path), ".apng"):
		return PictureSource // Its contents may yet show that it moves.
	case r.Accept == effects.VideoMedia || effects.VideoMedia.Has(r.Path):
		return VideoSource
	}
	return PictureSource
}

func (r Request) files() ([]numbered.Frame, error) {
	if r.kind() == SequenceSource {
		return numbered.Frames(r.Path)
	}
	return []numbered.Frame{{Path: r.Path}}, nil
}

// Decode returns the texels of a source that does not move: of one texture, or of a mesh's positions,
// normals and UVs. They may stop short of the last rows, and must not be modified. Its errors are as
// Probe's, and it too may be called from any goroutine.
func (s Source) Decode() ([][]byte, error) {
	return decoded.get(s, func() ([][]byte, error) {
		var texels []byte
		var err error
		switch s.Kind {
		case MeshSource:
			parts, err := s.decodeMesh()
			return parts, unnamed(err)
		case VectorSource:
			texels, err = s.decodeVector()
		case LUTSource:
			texels, err = s.decodeLUT()
		default:
			texels, err = s.decodeStill()
		}
		if s.Opaque {
			s.makeOpaque(texels)
		}
		return [][]byte{texels}, unnamed(err)
	})
}

// DecodePart is like Decode, for one of the source's textures. It also gives the lists of a model.
func (s Source) DecodePart(part int) ([]byte, error) {
	if s.Kind == ModelSource {
		return s.decodeList(part)
	}
	parts, err := s.Decode()
	if err != nil {
		return nil, err
	}
	return parts[part], nil
}

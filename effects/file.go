package effects

import (
	"path/filepath"
	"slices"
	"strings"
)

// Media is the kind of file that a parameter takes.
type Media string

// The kinds of file. A picture may be a video too, and a video a still picture or a numbered sequence.
const (
	PictureMedia Media = "picture"
	VideoMedia   Media = "video"
	MeshMedia    Media = "mesh"  // for an externalMesh
	ModelMedia   Media = "model" // for a 3D scene
	LUTMedia     Media = "lut"
)

var (
	pictureExtensions = []string{
		".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".avif", ".heic", ".heif", ".hif", ".gif", ".tif", ".tiff",
		".exr", ".hdr", ".tga", ".bmp", ".svg",
	}
	videoExtensions = []string{
		".mp4", ".mov", ".m4v", ".webm", ".mkv", ".avi", ".mpg", ".mpeg", ".m2v", ".vob", ".ts", ".mts", ".m2ts",
		".mxf", ".ogv", ".flv", ".wmv", ".3gp", ".dv", ".y4m", ".h264", ".264", ".hevc", ".h265", ".265", ".ivf",
		".gif", ".apng", ".webp",
	}
)

// Extensions lists, in lower case and with the dot, the endings that a file dialog should offer.
func (m Media) Extensions() []string {
	switch m {
	case PictureMedia:
		return slices.Clone(pictureExtensions)
	case VideoMedia:
		return slices.Clone(videoExtensions)
	case MeshMedia:
		return []string{".obj"}
	case ModelMedia:
		return []string{".glb", ".gltf", ".obj", ".stl", ".ply"}
	}
	return []string{".cube"}
}

// Has reports whether path has one of the Extensions.
func (m Media) Has(path string) bool {
	return slices.Contains(m.Extensions(), strings.ToLower(filepath.Ext(path)))
}

// FileUse says what a parameter of TypeFile is for.
type FileUse struct {
	Accept []Media
	// Fills is the name under which passes read the file: the parameter's own, or else the effect's
	// externalTexture. It is "" for a mesh, which fills the externalMesh, and for a model.
	Fills string
	// Added is set for a parameter that the definition lacks, and that the loader added so that an
	// externalTexture or externalMesh can be given a file. Other hosts do not know it.
	Added bool
}

// Extensions lists the endings of all that the parameter accepts.
func (u FileUse) Extensions() []string {
	var all []string
	for _, m := range u.Accept {
		all = append(all, m.Extensions()...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Takes reports whether the parameter accepts that kind of file.
func (u FileUse) Takes(m Media) bool { return slices.Contains(u.Accept, m) }

// The external textures that no file fills.
const (
	TextTexture   = "textTex"   // the effect's text, drawn from its parameters
	CameraTexture = "cameraTex" // what a camera sees
	StreamTexture = "streamTex" // what another program sends
)

// IsLive reports whether the effect reads a camera or a stream.
func (d *Definition) IsLive() bool {
	return d.ExternalTexture == CameraTexture || d.ExternalTexture == StreamTexture
}

// Bundled begins the path of a file that comes with Weft's examples, and is on no disk.
const Bundled = "weft:"

// File returns a file as a Value. In a document the path is absolute, Bundled, or "" for none.
func File(path string) Value { return Value{Kind: FileKind, Text: path} }

// The uniforms through which an effect steers what the host does with its file or its camera.
const (
	ClipBegin    = "clipBegin"    // the time in the project at which a video begins to play
	ClipStart    = "clipStart"    // how many seconds after its in point it then is
	ClipSpeed    = "clipSpeed"    // 1 is its own pace
	ClipIn       = "clipIn"       // where the part that is played starts, in seconds of the file
	ClipOut      = "clipOut"      // where that part ends; 0 for the end of the file
	ClipReverse  = "clipReverse"  // it plays from the out point to the in point
	ClipRepeat   = "clipRepeat"   // it starts again at its end, and does not hold its last frame
	ClipBounce   = "clipBounce"   // it repeats by turning round
	ClipRemap    = "clipRemap"    // ClipTime gives its position, in place of its begin, start and speed
	ClipTime     = "clipTime"     // seconds after its in point
	ClipBlend    = "clipBlend"    // a time between two frames shows a mix of them
	ClipFree     = "clipFree"     // it runs on when the playhead starts another lap
	ClipBeats    = "clipBeats"    // the beats from its in point to its out point; 0 for its own pace
	ClipSound    = "clipSound"    // its own sound is heard
	ClipVolume   = "clipVolume"   // the gain of that sound
	ClipFPS      = "clipFps"      // of a sequence
	MeshFit      = "meshFit"      // centres a mesh and scales it into the unit sphere
	CameraSwitch = "cameraSwitch" // a button that turns the camera, or the stream, on or off
	CameraNumber = "cameraNumber"

	StreamAddress = "streamAddress"
)

var fileUniforms = []string{
	ClipBegin, ClipStart, ClipSpeed, ClipIn, ClipOut, ClipReverse, ClipRepeat, ClipBounce, ClipRemap, ClipTime,
	ClipBlend, ClipFree, ClipBeats, ClipSound, ClipVolume, ClipFPS, MeshFit, CameraSwitch, CameraNumber, StreamAddress,
}

// IsHostUniform reports whether a uniform steers the host: its files, its camera, its objects, a branch's clock or
// a history.
func IsHostUniform(uniform string) bool {
	return slices.Contains(fileUniforms, uniform) || slices.Contains(timeUniforms, uniform) ||
		slices.Contains(sourceUniforms, uniform)
}

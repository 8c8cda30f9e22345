package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/runtime/encode"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/media"
)

// Format is a kind of file that can be written.
type Format struct {
	Name       string   // the value that selects it in Job.Format
	Title      string   // the name that users see
	Extensions []string // in lower case, with the usual one first
	Video      bool     // One file holds every frame.
	Alpha      bool     // It keeps transparency. In other formats the picture is laid over black.
	Audio      bool     // It can have a sound track.
	Depths     []int    // the choices for Job.Depth, with the default first; nil if there is no choice
	Quality    int      // the default for Job.Quality; 0 if the format has no such setting
	FPS        float64  // the default for Job.FPS

	encoding engine.Encoding
	still    func(encode.Destination, encode.Still) *encode.StillWriter
	codec    encode.Codec
}

// Formats returns every format. Where several formats share an extension, that extension selects the first of them.
func Formats() []Format {
	return []Format{
		{
			Name: "png", Title: "PNG", Extensions: []string{".png"},
			Alpha: true, Depths: []int{8, 16}, FPS: 60, still: encode.NewPNGWriter,
		},
		{
			Name: "jpeg", Title: "JPEG", Extensions: []string{".jpg", ".jpeg"},
			Quality: 92, FPS: 60, still: encode.NewJPEGWriter,
		},
		{
			Name: "exr", Title: "OpenEXR", Extensions: []string{".exr"},
			Alpha: true, FPS: 60, encoding: engine.LinearHalf, still: encode.NewEXRWriter,
		},
		{
			Name: "h264", Title: "H.264 MP4", Extensions: []string{".mp4", ".m4v"},
			Video: true, Audio: true, Quality: 80, FPS: 60, codec: encode.H264,
		},
		{
			Name: "vp9", Title: "WebM", Extensions: []string{".webm"},
			Video: true, Alpha: true, Audio: true, Quality: 80, FPS: 60, codec: encode.VP9,
		},
		{
			Name: "prores", Title: "ProRes 4444", Extensions: []string{".mov"},
			Video: true, Alpha: true, Audio: true, FPS: 60, encoding: engine.Straight16, codec: encode.ProRes,
		},
		{
			Name: "hap", Title: "HAP", Extensions: []string{".mov"},
			Video: true, Alpha: true, Audio: true, FPS: 60, codec: encode.HAP,
		},
		{
			Name: "gif", Title: "GIF", Extensions: []string{".gif"},
			Video: true, Alpha: true, FPS: encode.MaxGIFRate, codec: encode.GIF,
		},
	}
}

// rawFormat is the format of a stream, which is a series of RGBA frames with no header.
var rawFormat = Format{Name: "raw", Title: "a raw stream", Video: true, Alpha: true, Depths: []int{8, 16}, FPS: 60}

// Available returns nil if the format can be written on this machine, and otherwise says what to install.
func (f Format) Available() (err error) {
	if f.codec != 0 {
		_, err = media.FindFFmpeg()
	}
	return err
}

// Unwritable returns the titles of the video formats whose encoders this machine's ffmpeg was built without.
func Unwritable() (titles []string, err error) {
	encoders, err := encode.Encoders()
	for _, f := range Formats() {
		if f.codec != 0 && !slices.Contains(encoders, f.codec.Encoder()) {
			titles = append(titles, f.Title)
		}
	}
	return titles, err
}

// formatOf returns the format for a file: the one named, or else the one that its extension picks.
func formatOf(path, name string) (Format, error) {
	ext := strings.ToLower(filepath.Ext(path))
	var names, extensions []string
	for _, f := range Formats() {
		fits := slices.Contains(f.Extensions, ext)
		if fits && (name == "" || name == f.Name) {
			return f, nil
		}
		if name == f.Name {
			return f, fmt.Errorf("cannot write %s: for %s the name must end in %s", path, f.Title, f.Extensions[0])
		}
		names = append(names, f.Name)
		extensions = append(extensions, f.Extensions[0])
	}
	if name != "" {
		return Format{}, fmt.Errorf("there is no format %q: choose %s", name, joinWithOr(names))
	}
	extensions = slices.Compact(extensions)
	return Format{}, fmt.Errorf("cannot write %s: the name must end in %s", path, joinWithOr(extensions))
}

// joinWithOr lists two or more choices in the form "a, b or c".
func joinWithOr(choices []string) string {
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

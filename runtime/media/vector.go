package media

import (
	"image"
	"math"
	"path/filepath"
	"strings"

	"github.com/weft/weft/runtime/media/svg"
)

// An SVG picture is drawn with at most this many pixels on a side, and in all.
const (
	maxVectorSide   = 8192
	maxVectorPixels = 36_000_000
)

// IsVector reports whether a file is drawn at whatever size Request.Frame asks for.
func IsVector(path string) bool { return strings.EqualFold(filepath.Ext(path), ".svg") }

func readSVG(path string) (*svg.Document, error) {
	f, err := openSource(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// One byte past the limit is enough for the parser to refuse the file.
	return svg.Parse(bytesAt(f, 0, min(f.Size(), svg.MaxBytes+1)))
}

func (s *Source) probeVector() error {
	d, err := readSVG(s.Path)
	if err != nil {
		return err
	}
	across, down := float64(s.Frame.X)/d.Width, float64(s.Frame.Y)/d.Height
	scale := min(across, down)
	switch {
	case s.Frame == image.Point{}:
		scale = 1
	case s.Covers:
		scale = max(across, down)
	}
	scale = min(scale, maxVectorSide/max(d.Width, d.Height), math.Sqrt(maxVectorPixels/(d.Width*d.Height)))
	s.Width = max(int(math.Round(d.Width*scale)), 1)
	s.Height = max(int(math.Round(d.Height*scale)), 1)
	s.Format = byteFormat
	if s.premultiplies() {
		s.Format = halfFormat
	}
	omitted, err := d.Check()
	if len(omitted) > 0 {
		s.Warning = "Weft does not draw " + strings.Join(omitted, "; ")
	}
	return err
}

func (s Source) decodeVector() ([]byte, error) {
	d, err := readSVG(s.Path)
	if err != nil {
		return nil, err
	}
	picture, err := d.Draw(image.Pt(s.Width, s.Height))
	if err != nil {
		return nil, err
	}
	return s.texels(rowsOf(picture, false), 0, nil), nil
}

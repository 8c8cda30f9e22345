package media

import (
	"image"
	"io"
	"strings"

	"github.com/weft/weft/effects"
)

// animation lists the frames of an animated PNG, WebP or GIF, none of which has been decoded.
//
// The libraries for these formats decode every frame at once, and a long screen recording would not fit in memory.
// So the container is read here, and each frame is handed to the decoder for stills when it is needed.
type animation struct {
	format    string // as readMetadata names it
	size      image.Point
	deep      bool // it has 16 bits in a channel
	frames    []animationFrame
	truncated bool
}

// animationFrame is a patch that is drawn on what earlier frames have left.
type animationFrame struct {
	bounds   image.Rectangle // it may reach outside the canvas
	delay    float64         // seconds, as stated
	blends   bool            // it is drawn over the canvas, and does not replace its part
	disposal disposal
	decode   func(file *io.SectionReader) (rows, error)
}

// disposal is what becomes of a frame's part of the canvas before the next frame is drawn.
type disposal uint8

const (
	keepFrame  disposal = iota
	clearFrame          // Browsers clear it to transparent, whatever background colour the file gives.
	restorePrevious
)

// allFrames is a limit for readAnimation that no file reaches.
const allFrames = maxFileBytes

// readAnimation lists up to limit frames of a file. It finds none if the file is of another format.
func readAnimation(file *io.SectionReader, limit int) animation {
	switch head := textAt(file, 0, 12); {
	case strings.HasPrefix(head, "GIF8"):
		return readGIFAnimation(file, limit)
	case strings.HasPrefix(head, pngMagic):
		return readPNGAnimation(file, limit)
	case strings.HasPrefix(head, "RIFF") && strings.HasSuffix(head, "WEBP"):
		return readWebPAnimation(file, limit)
	}
	return animation{}
}

// timeline gives a frame of 10 ms or less 100 ms, as browsers do.
func (a animation) timeline() *timeline {
	const tinyDelay, usualDelay = 0.0105, 0.1
	t := &timeline{}
	for _, frame := range a.frames {
		t.Starts = append(t.Starts, t.Length)
		if frame.delay < tinyDelay {
			t.Length += usualDelay
		} else {
			t.Length += frame.delay
		}
	}
	return t
}

// probeStillOrAnimation probes a file that is named as a picture. If it is wanted as a video and its contents move,
// it changes the source's Kind.
func (s *Source) probeStillOrAnimation() error {
	if s.Path == "" {
		return s.probePicture("")
	}
	file, err := openSource(s.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	a := readAnimation(file.SectionReader, 2)
	wantsVideo := s.Accept == effects.VideoMedia
	switch {
	case wantsVideo && (len(a.frames) > 1 || len(a.frames) == 1 && a.truncated):
		s.Kind = AnimationSource
	case wantsVideo && holdsVideoTrack(file):
		s.Kind = VideoSource
		return s.probeVideo()
	case !a.lacksStill():
		return s.probePicture(s.Path)
	}
	s.Width, s.Height = readMetadata(file.SectionReader, a.format).upright(a.size.X, a.size.Y)
	s.Format = byteFormat
	if a.deep || s.premultiplies() {
		s.Format = halfFormat
	}
	return checkPictureSize(s.Width, s.Height)
}

// holdsVideoTrack reports whether a file is an animated AVIF, or an MP4 that a web site has named as a GIF.
func holdsVideoTrack(file io.ReaderAt) bool {
	brand, isBox := strings.CutPrefix(textAt(file, 4, 8), "ftyp")
	return isBox && (brand == "avis" || strings.HasPrefix(brand, "iso") || strings.HasPrefix(brand, "mp4"))
}

// lacksStill reports whether the file holds nothing that a decoder for stills can read.
func (a animation) lacksStill() bool { return a.format == "webp" && len(a.frames) > 0 }

// decodeStill decodes a source that is one picture. That of an animated WebP is its first frame.
func (s Source) decodeStill() ([]byte, error) {
	if s.Path == "" || s.Embedded > 0 {
		return s.decodePicture(s.Path)
	}
	file, err := openSource(s.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	a := readAnimation(file.SectionReader, 1)
	if !a.lacksStill() {
		return s.decodePicture(s.Path)
	}
	r := animationReader{Source: s}
	if err := r.start(file.SectionReader, a); err != nil {
		return nil, err
	}
	if err := r.draw(file.SectionReader, 0); err != nil {
		return nil, err
	}
	return r.canvasTexels(), nil
}

package media

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	// The formats that pictures may have.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	// And those that the standard library lacks.
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/weft/weft/runtime/media/colour"
)

// The largest picture or frame of video.
const (
	maxPictureSide   = 16384
	maxPicturePixels = 120_000_000
)

// pictureHeader is what the start of a picture's file says.
type pictureHeader struct {
	image.Config
	format string
	metadata
}

func readHeader(f sourceFile) (h pictureHeader, err error) {
	defer survive(&err)
	if h.Config, h.format, err = image.DecodeConfig(io.NewSectionReader(f, 0, f.Size())); err != nil {
		return h, undecodable(err)
	}
	h.metadata = readMetadata(f.SectionReader, h.format)
	switch h.ColorModel {
	case color.GrayModel, color.Gray16Model:
		h.declared.model = colour.Grey
	case color.CMYKModel:
		h.declared.model = colour.CMYK
	}
	return h, checkPictureSize(h.Width, h.Height)
}

func checkPictureSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxPictureSide || width*height > maxPicturePixels {
		return fmt.Errorf("it is %dx%d, and the limits are %d pixels a side and %d million in all", width, height, maxPictureSide, maxPicturePixels/1_000_000)
	}
	return nil
}

func undecodable(err error) error {
	if errors.Is(err, image.ErrFormat) {
		return errors.New("it is not a PNG, JPEG, WebP, GIF, TIFF or BMP picture")
	}
	return fmt.Errorf("it is damaged, or of a kind that Weft cannot read (%w)", err)
}

// survive turns a decoder's panic over a damaged file into an error.
func survive(err *error) {
	if fault := recover(); fault != nil {
		*err = undecodable(fmt.Errorf("%v", fault))
	}
}

func (s *Source) probePicture(path string) error {
	if s.Format = byteFormat; path == "" {
		s.Width, s.Height = placeholderSize.X, placeholderSize.Y
		return nil
	}
	f, err := openSource(path)
	if err != nil {
		return err
	}
	defer f.Close()
	h, err := readHeader(f)
	if err != nil {
		return err
	}
	s.Width, s.Height = h.upright(h.Width, h.Height)
	deep := h.ColorModel == color.RGBA64Model || h.ColorModel == color.NRGBA64Model || h.ColorModel == color.Gray16Model
	// Bytes are too coarse for premultiplied colours, and a sequence's first PNG does not speak for the rest.
	if opaque := h.opaque && (s.Kind == PictureSource || h.format == "jpeg"); deep || !s.Plain && !opaque {
		s.Format = halfFormat
	}
	return nil
}

func (s Source) decodePicture(path string) (_ []byte, err error) {
	if path == "" {
		return s.frameTexels(placeholderPicture(image.Pt(s.Width, s.Height)).Pix, nil), nil
	}
	f, err := openSource(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	h, err := readHeader(f)
	if err != nil {
		return nil, err
	}
	if width, height := h.upright(h.Width, h.Height); width != s.Width || height != s.Height {
		return nil, fmt.Errorf("it is %dx%d where %dx%d was expected", width, height, s.Width, s.Height)
	}
	defer survive(&err)
	picture, _, err := image.Decode(bufio.NewReaderSize(f, 1<<16))
	if err != nil {
		return nil, undecodable(err)
	}
	if h.format == "webp" {
		expandRange(picture)
	}
	if size := picture.Bounds().Size(); size != image.Pt(h.Width, h.Height) && h.format != "gif" {
		return nil, undecodable(errors.New("its header gives another size"))
	}
	toSRGB := h.declared.toSRGB()
	return s.texels(rowsOf(picture, toSRGB != nil), h.orientation, toSRGB), nil
}

// expandRange mends a lossy WebP. Its samples have video's range, which its decoder takes for JPEG's.
func expandRange(picture image.Image) {
	planes, ok := picture.(*image.YCbCr)
	if withAlpha, has := picture.(*image.NYCbCrA); has {
		planes = &withAlpha.YCbCr
	} else if !ok {
		return
	}
	expand := func(plane []byte, from, to, span float64) {
		var table [256]byte
		for i := range table {
			table[i] = byte(min(max((float64(i)-from)*255/span+to+0.5, 0), 255))
		}
		for i, sample := range plane {
			plane[i] = table[sample]
		}
	}
	expand(planes.Y, 16, 0, 219)
	expand(planes.Cb, 128, 128, 224)
	expand(planes.Cr, 128, 128, 224)
}

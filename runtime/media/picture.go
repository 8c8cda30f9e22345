package media

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// The largest picture or frame of video.
const (
	maxPictureSide   = 16384
	maxPicturePixels = 120_000_000
)

// pictureReader is an open picture whose header has been read.
type pictureReader struct {
	width, height int // as stored
	orientation
	deep         bool // it has more than 8 bits in a channel
	opaque       bool // it is known to have no transparency
	alwaysOpaque bool // no file of its format has any

	// decode reads the pixels. With asStored, it ignores the colour space that the file declares.
	decode func(asStored bool) (decodedPicture, error)
	close  func() // nil if the decoder holds nothing
}

// decodedPicture gives a picture's rows in sRGB, in one of two ways. Floats are for colours that may pass white.
type decodedPicture struct {
	rows   rows
	floats floatRows
}

// withPicture opens a picture, checks its size, and calls use. A file's content decides its format, not its name.
func (s Source) withPicture(path string, use func(pictureReader) error) (err error) {
	f, err := s.openPicture(path)
	if err != nil {
		return err
	}
	defer f.Close()
	defer survive(&err)
	head := bytesAt(f, 0, signatureBytes)
	i := slices.IndexFunc(pictureFormats, func(format pictureFormat) bool { return format.matches(string(head)) })
	if i < 0 {
		return errors.New("it is not a " + pictureFormatNames + " picture")
	}
	r, err := pictureFormats[i].open(pictureFile{f, path})
	if err != nil {
		return undecodable(err)
	}
	if r.close != nil {
		defer r.close()
	}
	if err := checkPictureSize(r.width, r.height); err != nil {
		return err
	}
	return use(r)
}

func checkPictureSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxPictureSide || width*height > maxPicturePixels {
		return fmt.Errorf("it is %dx%d, and the limits are %d pixels a side and %d million in all",
			width, height, maxPictureSide, maxPicturePixels/1_000_000)
	}
	return nil
}

func undecodable(err error) error {
	return fmt.Errorf("it is damaged, or of a kind that Weft cannot read (%w)", err)
}

// survive turns a decoder's panic over a damaged file into an error.
func survive(err *error) {
	if fault := recover(); fault != nil {
		*err = undecodable(fmt.Errorf("%v", fault))
	}
}

func (s *Source) probePicture(path string) error {
	s.Format = byteFormat
	if path == "" {
		s.Width, s.Height = placeholderSize.X, placeholderSize.Y
		return nil
	}
	return s.withPicture(path, func(r pictureReader) error {
		s.Width, s.Height = r.upright(r.width, r.height)
		// Bytes are too coarse for premultiplied colours, and a sequence's first picture does not speak for the rest.
		opaque := r.alwaysOpaque || r.opaque && s.Kind == PictureSource
		if r.deep || s.premultiplies() && !opaque {
			s.Format = halfFormat
		}
		return nil
	})
}

func (s Source) decodePicture(path string) (texels []byte, err error) {
	if path == "" {
		return s.frameTexels(placeholderPicture(image.Pt(s.Width, s.Height)).Pix, nil), nil
	}
	err = s.withPicture(path, func(r pictureReader) error {
		if width, height := r.upright(r.width, r.height); width != s.Width || height != s.Height {
			return fmt.Errorf("it is %dx%d where %dx%d was expected", width, height, s.Width, s.Height)
		}
		picture, err := r.decode(s.Straight)
		switch {
		case err != nil:
			return undecodable(err)
		case picture.floats != nil:
			texels = s.unclippedTexels(picture.floats, r.orientation)
		default:
			texels = s.texels(picture.rows, r.orientation, nil)
		}
		return nil
	})
	return texels, err
}

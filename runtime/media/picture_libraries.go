//go:build !windows || imagelibs

package media

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/weft/weft/runtime/media/codecs"
	"github.com/weft/weft/runtime/media/colour"
)

func openJPEG(f pictureFile) (pictureReader, error) {
	m := readMetadata(f.SectionReader, "jpeg")
	h := codecs.Header{Orientation: int(m.orientation), Opaque: true, Profile: m.declared.profile}
	for segment := range codecs.JPEGSegments(f.stream()) {
		if segment.IsFrame() {
			h.Height = int(binary.BigEndian.Uint16(segment.Data[1:]))
			h.Width = int(binary.BigEndian.Uint16(segment.Data[3:]))
			h.Model = colour.Model(segment.Data[5])
			break
		}
	}
	if h.Model != colour.Grey && h.Model != colour.RGB && h.Model != colour.CMYK {
		return pictureReader{}, errors.New("it has no frame of one, three or four components")
	}
	r := rasterReader(&h, func() (codecs.Raster, error) {
		file, err := f.readAll()
		if err != nil {
			return codecs.Raster{}, err
		}
		return codecs.DecodeJPEG(file, h)
	})
	r.alwaysOpaque = true
	return r, nil
}

func openTIFF(f pictureFile) (pictureReader, error) {
	tiff, err := codecs.OpenTIFF(f.path)
	if err != nil {
		return pictureReader{}, err
	}
	r := rasterReader(&tiff.Header, tiff.Decode)
	r.close = tiff.Close
	return r, nil
}

func openHEIF(f pictureFile) (pictureReader, error) {
	file, err := f.readAll()
	if err != nil {
		return pictureReader{}, err
	}
	heif, err := codecs.OpenHEIF(file)
	if err != nil {
		return pictureReader{}, err
	}
	r := rasterReader(&heif.Header, heif.Decode)
	r.close = heif.Close
	return r, nil
}

func openEXR(f pictureFile) (pictureReader, error) {
	exr, err := codecs.OpenEXR(f.path)
	if err != nil {
		return pictureReader{}, err
	}
	decode := func(bool) (decodedPicture, error) {
		if size := exr.Data.Size(); size.X*size.Y > maxPicturePixels {
			return decodedPicture{}, fmt.Errorf("its data window has over %d million pixels",
				maxPicturePixels/1_000_000)
		}
		pixels, err := exr.Decode()
		return decodedPicture{floats: exrRows(exr, pixels)}, err
	}
	return pictureReader{width: exr.Width, height: exr.Height, deep: true, decode: decode, close: exr.Close}, nil
}

// exrRows places the data window in the picture. The rest is black, and transparent if the file has alpha.
func exrRows(exr *codecs.EXR, data [][4]uint16) floatRows {
	const halfOne = 0x3c00
	var outside [4]uint16
	if exr.Opaque {
		outside[3] = halfOne
	}
	window := exr.Data
	encode := lightEncoder(exr.Chromaticities)
	return func(y int, pixels []floatPixel) {
		var row [][4]uint16
		if y >= window.Min.Y && y < window.Max.Y {
			row = data[(y-window.Min.Y)*window.Dx():][:window.Dx()]
		}
		for x := range pixels {
			light := &outside
			if at := x - window.Min.X; at >= 0 && at < len(row) {
				light = &row[at]
			}
			pixels[x] = encode(light)
		}
	}
}

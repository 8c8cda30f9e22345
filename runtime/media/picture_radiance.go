package media

import (
	"io"

	"github.com/x448/float16"

	"github.com/weft/weft/runtime/media/codecs"
)

func openRadiance(f pictureFile) (pictureReader, error) {
	file, err := codecs.OpenRadiance(io.NewSectionReader(f, 0, f.Size()))
	if err != nil {
		return pictureReader{}, err
	}
	decode := func(bool) (decodedPicture, error) {
		pixels, err := file.Decode()
		return decodedPicture{floats: radianceRows(file, pixels)}, err
	}
	return pictureReader{
		width: file.Width, height: file.Height, orientation: orientation(file.Orientation),
		deep: true, opaque: true, decode: decode,
	}, nil
}

func radianceRows(file *codecs.Radiance, data []codecs.RGBE) floatRows {
	const largestHalf = 65504
	half := func(light float32) uint16 { return float16.Fromfloat32(min(light, largestHalf)).Bits() }
	encode := lightEncoder(file.Chromaticities)
	return func(y int, pixels []floatPixel) {
		for x := range pixels {
			rgb := data[y*file.Width+x].Light()
			pixels[x] = encode(&[4]uint16{half(rgb[0]), half(rgb[1]), half(rgb[2]), half(1)})
		}
	}
}

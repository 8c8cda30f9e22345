package media

import (
	"image"
	"image/png"
	"io"

	"github.com/weft/weft/internal/atomicfile"
)

// WritePNG replaces the file at path with a picture, or leaves it as it was.
func WritePNG(path string, picture *image.NRGBA) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return atomicfile.Write(path, func(w io.Writer) error { return encoder.Encode(w, picture) })
}

//go:build windows && !imagelibs

package media

import (
	"errors"
	"image/jpeg"

	"golang.org/x/image/tiff"
)

// A build with MinGW-w64 alone has none of the C libraries that package codecs uses. Go's own readers take their
// place, and read the common kinds of JPEG and TIFF.
var (
	openJPEG = goDecoder{"jpeg", jpeg.DecodeConfig, jpeg.Decode}.open
	openTIFF = goDecoder{"tiff", tiff.DecodeConfig, tiff.Decode}.open
	openEXR  = needsLibraries
	openHEIF = needsLibraries
)

func needsLibraries(pictureFile) (pictureReader, error) {
	return pictureReader{}, errors.New("on Windows, OpenEXR, AVIF and HEIC need a build of Weft with the tag imagelibs")
}

//go:build !windows || imagelibs

package codecs

// #cgo pkg-config: libturbojpeg
// #include <turbojpeg.h>
import "C"

import (
	"bytes"
	"errors"
	"slices"

	"github.com/weft/weft/runtime/media/colour"
)

// DecodeJPEG decodes a file whose header is h. It accepts the small faults of many cameras' files, such as stray
// bytes or a missing end, but not a file that lacks more than the last sixteenth of its picture.
func DecodeJPEG(file []byte, h Header) (Raster, error) {
	stride := h.Width * int(h.Model)
	samples := make([]byte, stride*h.Height)
	warned, err := decompress(samples, file, h)
	if err == nil && warned && lacksRows(samples, file, h) {
		err = errCutShort
	}
	return Raster{
		Width: h.Width, Height: h.Height, Bits: 8,
		Colours:  Interleaved(samples, stride, int(h.Model)),
		Inverted: h.Model == colour.CMYK, // every writer follows Photoshop in this
	}, err
}

// decompress fills samples, and reports whether the library had to pass over a fault.
func decompress(samples, file []byte, h Header) (warned bool, err error) {
	decoder := C.tjInitDecompress()
	if decoder == nil {
		return false, errors.New("there is no memory for its decoder")
	}
	defer C.tjDestroy(decoder)
	layouts := map[colour.Model]C.int{colour.Grey: C.TJPF_GRAY, colour.RGB: C.TJPF_RGB, colour.CMYK: C.TJPF_CMYK}
	status := C.tjDecompress2(decoder, (*C.uchar)(&file[0]), C.ulong(len(file)), (*C.uchar)(&samples[0]),
		C.int(h.Width), 0, C.int(h.Height), layouts[h.Model], C.TJFLAG_ACCURATEDCT|C.TJFLAG_LIMITSCANS)
	if status != 0 && C.tjGetErrorCode(decoder) != C.TJERR_WARNING {
		return false, errors.New(C.GoString(C.tjGetErrorStr2(decoder)))
	}
	return status != 0, nil
}

// lacksRows reports whether much of a decoded picture was missing from its file. The library does not say where the
// data ran out. So the file is decoded again with filler after its data, and the first row that changes is the place.
func lacksRows(samples, file []byte, h Header) bool {
	scans := readScans(file)
	if scans.progressive && !scans.complete {
		return true
	}
	filler := bytes.Repeat([]byte{0x5a, 0xa7, 0x3c}, 100)
	padded := slices.Concat(bytes.TrimRight(file[:scans.end], "\x00"), filler)
	again := bytes.Repeat([]byte{0xff}, len(samples)) // so that a row that neither run wrote differs too
	if _, err := decompress(again, padded, h); err != nil {
		return true
	}
	if scans.progressive { // its last scan only adds fine detail, so it matters only that the rows were written
		return samples[0] == 0 && again[0] == 0xff
	}
	// Rows are coded up to 32 at a time, and the chroma of the last ones reaches the row before them.
	needed := h.Height - max(h.Height/16, min(h.Height/3, 33))
	size := needed * h.Width * int(h.Model)
	return !bytes.Equal(samples[:size], again[:size])
}

// jpegScans is what the markers of a JPEG say of its coded data.
type jpegScans struct {
	progressive bool
	complete    bool // the file has its end, or at least the start of every scan that its picture needs
	end         int  // where the data stops
}

func readScans(file []byte) jpegScans {
	const progressiveHuffman, progressiveArithmetic, coefficients = 0xc2, 0xca, 64
	scans := jpegScans{end: len(file)}
	unfinished := 0 // the coefficients, of all components, whose lowest bit no scan has given
	for segment := range JPEGSegments(bytes.NewReader(file)) {
		switch data := segment.Data; {
		case segment.Marker == markerEnd:
			scans.end = int(segment.Offset)
			unfinished = 0
		case segment.IsFrame():
			scans.progressive = segment.Marker == progressiveHuffman || segment.Marker == progressiveArithmetic
			unfinished = coefficients * int(data[5])
		case segment.Marker == MarkerScan && len(data) > 3 && data[len(data)-1]&0xf == 0:
			first, last := int(data[len(data)-3]), int(data[len(data)-2])
			unfinished -= int(data[0]) * (last - first + 1)
		}
	}
	scans.complete = unfinished <= 0
	return scans
}

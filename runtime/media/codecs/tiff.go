//go:build !windows || imagelibs

package codecs

/*
#cgo pkg-config: libtiff-4
#include <stdio.h>
#include <stdlib.h>
#include <tiffio.h>

// tiffFile is an open file, and the fields of its first directory. Go cannot call TIFFGetField, which is variadic.
typedef struct {
	TIFF *tiff;
	char fault[256];
	uint32_t width, height, blockWidth, blockHeight, profileSize;
	uint16_t bits, samples, sampleFormat, photometric, planar, orientation, extraCount;
	uint16_t *extras, *red, *green, *blue;
	char *profile;
} tiffFile;

static int keepFault(TIFF *tiff, void *file, const char *module, const char *format, va_list args) {
	tiffFile *f = file;
	vsnprintf(f->fault, sizeof f->fault, format, args);
	return 1;
}

static int ignoreWarning(TIFF *tiff, void *file, const char *module, const char *format, va_list args) { return 1; }

static void readFields(tiffFile *f) {
	TIFF *t = f->tiff;
	TIFFGetField(t, TIFFTAG_IMAGEWIDTH, &f->width);
	TIFFGetField(t, TIFFTAG_IMAGELENGTH, &f->height);
	TIFFGetFieldDefaulted(t, TIFFTAG_BITSPERSAMPLE, &f->bits);
	TIFFGetFieldDefaulted(t, TIFFTAG_SAMPLESPERPIXEL, &f->samples);
	TIFFGetFieldDefaulted(t, TIFFTAG_SAMPLEFORMAT, &f->sampleFormat);
	TIFFGetFieldDefaulted(t, TIFFTAG_PLANARCONFIG, &f->planar);
	TIFFGetFieldDefaulted(t, TIFFTAG_ORIENTATION, &f->orientation);
	TIFFGetFieldDefaulted(t, TIFFTAG_EXTRASAMPLES, &f->extraCount, &f->extras);
	TIFFGetField(t, TIFFTAG_COLORMAP, &f->red, &f->green, &f->blue);
	TIFFGetField(t, TIFFTAG_ICCPROFILE, &f->profileSize, &f->profile);
	if (!TIFFGetField(t, TIFFTAG_PHOTOMETRIC, &f->photometric)) {
		f->photometric = f->samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
	}
	if (TIFFIsTiled(t)) {
		TIFFGetField(t, TIFFTAG_TILEWIDTH, &f->blockWidth);
		TIFFGetField(t, TIFFTAG_TILELENGTH, &f->blockHeight);
	} else {
		TIFFGetFieldDefaulted(t, TIFFTAG_ROWSPERSTRIP, &f->blockHeight);
	}
	uint16_t compression = COMPRESSION_NONE;
	TIFFGetField(t, TIFFTAG_COMPRESSION, &compression);
	if (compression == COMPRESSION_JPEG && f->photometric == PHOTOMETRIC_YCBCR && f->planar == PLANARCONFIG_CONTIG) {
		TIFFSetField(t, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
		f->photometric = PHOTOMETRIC_RGB;
	}
}

static tiffFile *openTIFF(const char *path) {
	tiffFile *f = calloc(1, sizeof *f);
	TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
	TIFFOpenOptionsSetErrorHandlerExtR(options, keepFault, f);
	TIFFOpenOptionsSetWarningHandlerExtR(options, ignoreWarning, f);
	TIFFOpenOptionsSetMaxSingleMemAlloc(options, 1 << 30);
	// "m" keeps the file from being mapped, which would end the process if another program cut it short.
	f->tiff = TIFFOpenExt(path, "rm", options);
	TIFFOpenOptionsFree(options);
	if (f->tiff) {
		readFields(f);
	}
	return f;
}
*/
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// maxTIFFBytes bounds the samples of a picture or a tile. The largest picture that Weft takes fits as RGBA of 64 bits.
const maxTIFFBytes = 4 << 30

// TIFF is the first picture of an open file.
type TIFF struct {
	Header
	c    *C.tiffFile
	path string
}

// OpenTIFF reads a file's header. The caller must close the result.
func OpenTIFF(path string) (*TIFF, error) {
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	c := C.openTIFF(name)
	t := &TIFF{c: c, path: path}
	if c.tiff == nil {
		defer C.free(unsafe.Pointer(c))
		return nil, t.fault()
	}
	t.Header = Header{
		Width: int(c.width), Height: int(c.height), Orientation: int(c.orientation),
		Deep: c.bits > 8, Opaque: c.extraCount == 0, Model: colour.RGB,
		Profile: C.GoStringN(c.profile, C.int(c.profileSize)),
	}
	switch c.photometric {
	case C.PHOTOMETRIC_MINISBLACK, C.PHOTOMETRIC_MINISWHITE:
		t.Model = colour.Grey
	case C.PHOTOMETRIC_SEPARATED:
		t.Model = colour.CMYK
	case C.PHOTOMETRIC_CIELAB:
		t.Profile = "" // the library converts it
	}
	return t, nil
}

// Close frees the file.
func (t *TIFF) Close() {
	C.TIFFClose(t.c.tiff)
	C.free(unsafe.Pointer(t.c))
}

func (t *TIFF) fault() error {
	return errors.New(cmp.Or(strings.TrimPrefix(C.GoString(&t.c.fault[0]), t.path+": "), "its data is not whole"))
}

// Decode returns the samples. Check the size first.
func (t *TIFF) Decode() (Raster, error) {
	r := Raster{Width: t.Width, Height: t.Height, Bits: int(t.c.bits)}
	count := int(t.Model)
	switch t.c.photometric {
	case C.PHOTOMETRIC_MINISBLACK, C.PHOTOMETRIC_RGB, C.PHOTOMETRIC_SEPARATED:
	case C.PHOTOMETRIC_MINISWHITE:
		r.Inverted = true
	case C.PHOTOMETRIC_PALETTE:
		count = 1
		r.Palette = t.palette()
	default:
		return t.decodeConverted()
	}
	switch t.c.sampleFormat {
	case C.SAMPLEFORMAT_IEEEFP:
		r.Type = Float
	case C.SAMPLEFORMAT_INT:
		r.Type = Signed
	}
	whole := r.Bits == 16 || r.Bits == 32 || r.Bits == 64
	if int(t.c.samples) < count || !whole && (r.Bits > 16 || r.Type == Float) {
		return r, fmt.Errorf("it has %d samples of %d bits in a pixel", t.c.samples, r.Bits)
	}
	channels, err := t.readChannels()
	if err != nil {
		return r, err
	}
	r.Colours = channels[:count]
	for i, kind := range unsafe.Slice(t.c.extras, t.c.extraCount) {
		if at := len(channels) - int(t.c.extraCount) + i; kind != C.EXTRASAMPLE_UNSPECIFIED && at >= count {
			r.Alpha = channels[at]
			r.Premultiplied = kind == C.EXTRASAMPLE_ASSOCALPHA
			break
		}
	}
	return r, nil
}

func (t *TIFF) palette() []colour.Pixel {
	if t.c.red == nil || t.c.bits > 16 {
		return nil
	}
	size := 1 << t.c.bits
	red, green, blue := unsafe.Slice(t.c.red, size), unsafe.Slice(t.c.green, size), unsafe.Slice(t.c.blue, size)
	palette := make([]colour.Pixel, size)
	for i := range palette {
		palette[i] = colour.Pixel{uint16(red[i]), uint16(green[i]), uint16(blue[i]), 0xffff}
	}
	return palette
}

// readChannels reads every plane. A file has one for all its channels, or one for each.
func (t *TIFF) readChannels() ([]Channel, error) {
	planes, samples := 1, int(t.c.samples)
	if t.c.planar == C.PLANARCONFIG_SEPARATE {
		planes, samples = samples, 1
	}
	pixelBits := samples * int(t.c.bits)
	stride := (t.Width*pixelBits + 7) / 8
	tiled := C.TIFFIsTiled(t.c.tiff) != 0
	if planes*stride*t.Height > maxTIFFBytes || tiled && C.TIFFTileSize64(t.c.tiff) > maxTIFFBytes {
		return nil, fmt.Errorf("its samples take more than %d GiB", maxTIFFBytes>>30)
	}
	var channels []Channel
	for plane := range C.uint16_t(planes) {
		data := make([]byte, stride*t.Height)
		read := t.readStrips
		if tiled {
			read = t.readTiles
		}
		if !read(data, stride, plane) {
			return nil, t.fault()
		}
		channels = append(channels, Interleaved(data, stride, samples)...)
	}
	return channels, nil
}

func (t *TIFF) readStrips(data []byte, stride int, plane C.uint16_t) bool {
	rows := max(int(t.c.blockHeight), 1)
	for y := 0; y < t.Height; y += rows {
		strip := data[y*stride : min(y+rows, t.Height)*stride]
		number := C.TIFFComputeStrip(t.c.tiff, C.uint32_t(y), plane)
		if C.TIFFReadEncodedStrip(t.c.tiff, number, unsafe.Pointer(&strip[0]), C.tmsize_t(len(strip))) < 0 {
			return false
		}
	}
	return true
}

func (t *TIFF) readTiles(data []byte, stride int, plane C.uint16_t) bool {
	tile := make([]byte, C.TIFFTileSize(t.c.tiff))
	tileStride := int(C.TIFFTileRowSize(t.c.tiff))
	width, height := int(t.c.blockWidth), int(t.c.blockHeight)
	if len(tile) == 0 {
		return false
	}
	for top := 0; top < t.Height; top += height {
		for x, left := 0, 0; x < t.Width; x, left = x+width, left+tileStride {
			if C.TIFFReadTile(t.c.tiff, unsafe.Pointer(&tile[0]), C.uint32_t(x), C.uint32_t(top), 0, plane) < 0 {
				return false
			}
			for y := range min(height, t.Height-top) {
				copy(data[(top+y)*stride:][left:stride], tile[y*tileStride:][:tileStride])
			}
		}
	}
	return true
}

// decodeConverted has the library turn the rarer colour models, such as YCbCr and Lab, into 8-bit RGBA.
func (t *TIFF) decodeConverted() (Raster, error) {
	const stopOnError = 1
	data := make([]byte, 4*t.Width*t.Height)
	pixels := (*C.uint32_t)(unsafe.Pointer(&data[0]))
	// Asking for the file's own orientation leaves the rows as they are stored.
	if C.TIFFReadRGBAImageOriented(t.c.tiff, t.c.width, t.c.height, pixels, C.int(t.c.orientation), stopOnError) == 0 {
		return Raster{}, t.fault()
	}
	channels := Interleaved(data, 4*t.Width, 4)
	return Raster{
		Width: t.Width, Height: t.Height, Bits: 8, Colours: channels[:3], Alpha: channels[3], Premultiplied: true,
	}, nil
}

//go:build !windows || imagelibs

package codecs

// #cgo pkg-config: libheif
// #include <stdlib.h>
// #include <libheif/heif.h>
import "C"

import (
	"bytes"
	"cmp"
	"errors"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// HEIF is the main picture of an open HEIC or AVIF file. The library joins its tiles, crops it, and
// turns it as far as Orientation does not.
type HEIF struct {
	Header
	context *C.struct_heif_context
	handle  *C.struct_heif_image_handle
	file    []byte
	coding  YCbCr
}

var initHEIF = sync.OnceFunc(func() { C.heif_init(nil) }) // a decoder that fails to load is reported when it is needed

// OpenHEIF reads a file's header, and may modify file. The caller must close the result.
func OpenHEIF(file []byte) (*HEIF, error) {
	initHEIF()
	const bt601 = 6
	h := &HEIF{context: C.heif_context_alloc(), file: file, coding: YCbCr{Matrix: bt601, FullRange: true}}
	C.heif_context_set_max_decoding_threads(h.context, C.int(runtime.GOMAXPROCS(0)))
	orientation := takeOrientation(file)
	var handle *C.struct_heif_image_handle
	err := heifError(C.heif_context_read_from_memory(h.context, unsafe.Pointer(&file[0]), C.size_t(len(file)), nil))
	if err == nil {
		//nolint:gocritic // It faults the pointer checks that cgo generates.
		err = heifError(C.heif_context_get_primary_image_handle(h.context, &handle))
	}
	if err != nil {
		C.heif_context_free(h.context)
		return nil, err
	}
	h.handle = handle
	h.Header = Header{
		Width: int(C.heif_image_handle_get_width(handle)), Height: int(C.heif_image_handle_get_height(handle)),
		Orientation: orientation,
		Deep:        C.heif_image_handle_get_luma_bits_per_pixel(handle) > 8,
		Opaque:      C.heif_image_handle_has_alpha_channel(handle) == 0,
		Model:       colour.Grey, // which admits a profile for RGB too
	}
	if size := C.heif_image_handle_get_raw_color_profile_size(handle); size > 0 {
		profile := make([]byte, size)
		if heifError(C.heif_image_handle_get_raw_color_profile(handle, unsafe.Pointer(&profile[0]))) == nil {
			h.Profile = string(profile)
		}
	}
	return h, nil
}

// Close frees the file.
func (h *HEIF) Close() {
	C.heif_image_handle_release(h.handle)
	C.heif_context_free(h.context)
}

func heifError(e C.struct_heif_error) error {
	if e.code == C.heif_error_Ok {
		return nil
	}
	return errors.New(strings.TrimSpace(C.GoString(e.message)))
}

// Decode returns the samples, and sets Codes, which the coded data may be alone in giving. Check the size first.
func (h *HEIF) Decode() (Raster, error) {
	var image *C.struct_heif_image
	//nolint:gocritic // It faults the pointer checks that cgo generates.
	err := heifError(C.heif_decode_image(h.handle, &image, C.heif_colorspace_undefined, C.heif_chroma_undefined, nil))
	if err != nil {
		return Raster{}, err
	}
	defer C.heif_image_release(image)
	h.readCodes(image)
	r := Raster{Bits: 8, Premultiplied: C.heif_image_handle_is_premultiplied_alpha(h.handle) != 0}
	names := []C.enum_heif_channel{C.heif_channel_Y}
	switch C.heif_image_get_colorspace(image) {
	case C.heif_colorspace_RGB:
		names = []C.enum_heif_channel{C.heif_channel_R, C.heif_channel_G, C.heif_channel_B}
	case C.heif_colorspace_YCbCr:
		if C.heif_image_has_channel(image, C.heif_channel_Cb) != 0 {
			names = append(names, C.heif_channel_Cb, C.heif_channel_Cr)
		}
	}
	shape := shapeOf(image, names[0])
	r.Width, r.Height = shape.width, shape.height
	if shape.depth > 8 {
		r.Bits, r.Depth = 16, shape.depth
	}
	for _, name := range names {
		r.Colours = append(r.Colours, copyPlane(image, name))
	}
	if C.heif_image_has_channel(image, C.heif_channel_Alpha) != 0 {
		r.Alpha = copyPlane(image, C.heif_channel_Alpha)
		if shapeOf(image, C.heif_channel_Alpha) != shape {
			return r, errors.New("its alpha has another size or depth than its colours")
		}
	}
	h.describeColours(&r, image)
	return r, nil
}

// describeColours says how the planes that the library gave become RGB. That depends on its version, and on whether
// the picture has tiles: it may leave them as they were coded, or convert them itself.
func (h *HEIF) describeColours(r *Raster, image *C.struct_heif_image) {
	if C.heif_image_get_colorspace(image) == C.heif_colorspace_RGB {
		if hasHalvedChroma(h.file) {
			r.RepeatedChroma = &h.coding
		}
		return
	}
	r.YCbCr = &h.coding
	switch C.heif_image_get_chroma_format(image) {
	case C.heif_chroma_420:
		r.YCbCr.ShiftX, r.YCbCr.ShiftY = 1, 1
	case C.heif_chroma_422:
		r.YCbCr.ShiftX = 1
	}
}

// readCodes reads those of the container and of the decoded picture, either of which may have none. The container
// has the last word on the colours. The picture has it on the matrix, since the library may have changed that.
func (h *HEIF) readCodes(image *C.struct_heif_image) {
	var stated, decoded *C.struct_heif_color_profile_nclx
	//nolint:gocritic // It faults the pointer checks that cgo generates.
	if heifError(C.heif_image_handle_get_nclx_color_profile(h.handle, &stated)) == nil {
		defer C.heif_nclx_color_profile_free(stated)
	}
	//nolint:gocritic // It faults the pointer checks that cgo generates.
	if heifError(C.heif_image_get_nclx_color_profile(image, &decoded)) == nil {
		defer C.heif_nclx_color_profile_free(decoded)
	}
	if nclx := cmp.Or(decoded, stated); nclx != nil {
		h.coding = YCbCr{Matrix: uint8(nclx.matrix_coefficients), FullRange: nclx.full_range_flag != 0}
	}
	if nclx := cmp.Or(stated, decoded); nclx != nil && h.Profile == "" { // a profile comes first in these formats
		h.Codes = colour.Codes{Primaries: uint8(nclx.color_primaries), Transfer: uint8(nclx.transfer_characteristics)}
	}
}

type planeShape struct{ width, height, depth int }

func shapeOf(image *C.struct_heif_image, name C.enum_heif_channel) planeShape {
	return planeShape{
		width: int(C.heif_image_get_width(image, name)), height: int(C.heif_image_get_height(image, name)),
		depth: int(C.heif_image_get_bits_per_pixel_range(image, name)),
	}
}

func copyPlane(image *C.struct_heif_image, name C.enum_heif_channel) Channel {
	var stride C.int
	plane := C.heif_image_get_plane_readonly(image, name, &stride)
	if plane == nil {
		return Channel{}
	}
	size := int(stride) * shapeOf(image, name).height
	return Channel{Data: bytes.Clone(unsafe.Slice((*byte)(plane), size)), Stride: int(stride), Step: 1}
}

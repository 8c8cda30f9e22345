//go:build !windows || imagelibs

package codecs

// #cgo pkg-config: OpenEXR
// #cgo CXXFLAGS: -std=c++17
// #include <stdlib.h>
// #include "exr.h"
import "C"

import (
	"cmp"
	"errors"
	"image"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// maxEXRSide bounds the data window, which may reach beyond the picture.
const maxEXRSide = 1 << 15

// EXR is the first part of an open OpenEXR file. Its picture is the display window.
type EXR struct {
	Header
	Chromaticities colour.Chromaticities
	// Data is the part of the picture's rows that the file has samples for. It may reach beyond the picture's sides.
	Data image.Rectangle

	c    *C.exrFile
	path string
	all  []string  // the channels' names
	rgba [4]string // those that are read; "" for one that is missing
}

// OpenEXR reads a file's header. The caller must close the result.
func OpenEXR(path string) (*EXR, error) {
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	e := &EXR{c: C.exrOpen(name, maxEXRSide, C.int(runtime.GOMAXPROCS(0))), path: path}
	if err := e.fault(); err != nil {
		e.Close()
		return nil, err
	}
	e.all = strings.Split(strings.TrimSuffix(C.GoString(e.c.channels), "\n"), "\n")
	e.rgba = chooseChannels(e.all)
	display := rectangleOf(e.c.display)
	e.Header = Header{Width: display.Dx(), Height: display.Dy(), Deep: true, Opaque: e.rgba[3] == "", Model: colour.RGB}
	e.Data = rectangleOf(e.c.data).Sub(display.Min)
	e.Data.Min.Y = max(e.Data.Min.Y, 0)
	e.Data.Max.Y = max(min(e.Data.Max.Y, e.Height), e.Data.Min.Y)
	for i, point := range e.c.chromaticities {
		e.Chromaticities[i] = [2]float64{float64(point[0]), float64(point[1])}
	}
	return e, nil
}

func rectangleOf(b C.exrBox) image.Rectangle {
	return image.Rect(int(b.left), int(b.top), int(b.right)+1, int(b.bottom)+1)
}

// Close frees the file.
func (e *EXR) Close() { C.exrClose(e.c) }

func (e *EXR) fault() error {
	fault := C.GoString(&e.c.fault[0])
	if fault == "" {
		return nil
	}
	if _, reason, ok := strings.Cut(fault, e.path+`". `); ok {
		fault = reason
	}
	return errors.New(strings.TrimSuffix(fault, "."))
}

// Decode returns the pixels of Data as half floats of linear, premultiplied RGBA. Check the size first.
func (e *EXR) Decode() ([][4]uint16, error) {
	pixels := make([][4]uint16, e.Data.Dx()*e.Data.Dy())
	if len(pixels) == 0 {
		return nil, nil
	}
	to := (*C.uint16_t)(&pixels[0][0])
	top := C.int(int(e.c.display.top) + e.Data.Min.Y)
	bottom := top + C.int(e.Data.Dy()) - 1
	grey := e.rgba[0] == e.rgba[1] && e.rgba[0] != ""
	if grey && slices.Contains(e.all, "RY") {
		C.exrReadLuminanceChroma(e.c, top, bottom, to)
		return pixels, e.fault()
	}
	// A channel can be read to one place only, and each place needs a name of its own. No channel has a line feed.
	names := make([]*C.char, len(e.rgba))
	for i, name := range e.rgba {
		if name == "" || slices.Index(e.rgba[:], name) < i {
			name = strings.Repeat("\n", i+1)
		}
		names[i] = C.CString(name)
		defer C.free(unsafe.Pointer(names[i]))
	}
	C.exrRead(e.c, unsafe.SliceData(names), top, bottom, to)
	if grey {
		for i := range pixels {
			pixels[i][1], pixels[i][2] = pixels[i][0], pixels[i][0]
		}
	}
	return pixels, e.fault()
}

// chooseChannels returns the names of red, green, blue and alpha. They come from the layer with no name if it has a
// picture, or else from Blender's Combined pass, or else from the first layer that has one. A file with none, such as
// a depth map, is shown as the grey of its first channel.
func chooseChannels(all []string) [4]string {
	slots := map[string]int{"r": 0, "red": 0, "g": 1, "green": 1, "b": 2, "blue": 2, "a": 3, "alpha": 3, "y": 4}
	layers := map[string][5]string{}
	var order []string
	for _, name := range all {
		dot := strings.LastIndexByte(name, '.') + 1
		if slot, ok := slots[strings.ToLower(name[dot:])]; ok {
			layer := layers[name[:dot]]
			layer[slot] = name
			layers[name[:dot]] = layer
			order = append(order, name[:dot])
		}
	}
	rank := func(layer string) int {
		names := layers[layer]
		coloured := cmp.Or(names[:3]...) != ""
		return slices.Index([]bool{layer == "", strings.HasSuffix(layer, "Combined."), coloured, true}, true)
	}
	slices.SortStableFunc(order, func(a, b string) int { return rank(a) - rank(b) })
	for _, layer := range order {
		switch names := layers[layer]; {
		case cmp.Or(names[:3]...) != "":
			return [4]string(names[:4])
		case names[4] != "":
			return [4]string{names[4], names[4], names[4], names[3]}
		}
	}
	return [4]string{all[0], all[0], all[0], ""}
}

// Package codecs decodes the picture formats for which Go has no complete reader: JPEG with libjpeg-turbo, TIFF with
// libtiff, HEIC and AVIF with libheif, OpenEXR with its own library, and TGA itself. It gives samples as they are
// stored, and leaves their colours and their orientation to the caller.
//
// MinGW-w64 comes without those libraries, so a Windows build links them only with the tag "imagelibs".
package codecs

import (
	"errors"

	"github.com/weft/weft/runtime/media/colour"
)

var errCutShort = errors.New("it is cut short")

// Header is what a file says of its picture, apart from the samples.
type Header struct {
	Width, Height int // as stored
	Orientation   int // as Exif numbers it; 0 is upright too
	Deep          bool
	Opaque        bool // it is known to have no transparency
	Model         colour.Model
	Profile       string // an ICC profile
	Codes         colour.Codes
}

// SampleType is the kind of number that a sample is.
type SampleType uint8

// The types of sample.
const (
	Unsigned SampleType = iota
	Signed
	Float
)

// Raster is the samples of a picture, with the top row first.
type Raster struct {
	Width, Height int
	Type          SampleType
	// Bits is the size of a sample. Samples of 16, 32 and 64 bits have their low byte first. Those of other sizes
	// are packed from the high bit of each byte.
	Bits int
	// Depth is how many of the low bits of a 16-bit sample are used. It is 0 if all are.
	Depth int

	Colours       []Channel // grey or an index; red, green and blue; luma and two of chroma; or four inks
	Alpha         Channel   // it has no Data if the picture is opaque
	Premultiplied bool
	Inverted      bool           // the colours' highest value stands for no light, or for no ink
	Palette       []colour.Pixel // if set, it has an entry for every index
	// YCbCr is set if the colours are luma and chroma, each in a plane of its own, or luma alone.
	YCbCr *YCbCr
	// RepeatedChroma is set if the colours are RGB that was made from 4:2:0 by repeating each sample of chroma.
	RepeatedChroma *YCbCr
}

// Channel says where the samples of one channel are.
type Channel struct {
	Data   []byte
	Stride int // bytes from one row to the next
	First  int // samples before the first in a row
	Step   int // samples from one pixel to the next
}

// YCbCr describes samples of luma and chroma.
type YCbCr struct {
	Matrix         uint8 // its number in ITU-T H.273
	FullRange      bool
	ShiftX, ShiftY int // a sample of chroma lies in the middle of 1<<ShiftX by 1<<ShiftY pixels
}

// Interleaved returns the channels of rows in which each pixel has count samples side by side.
func Interleaved(data []byte, stride, count int) []Channel {
	channels := make([]Channel, count)
	for i := range channels {
		channels[i] = Channel{Data: data, Stride: stride, First: i, Step: count}
	}
	return channels
}

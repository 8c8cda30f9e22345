// Package pipewire sends and receives raw video through PipeWire. It loads the library when it is first used, so Weft
// starts on a computer that lacks it. On any system but Linux, every function fails.
package pipewire

import "image"

// Picture is a frame that has been received. It has four bytes for each pixel, and its top row comes first.
type Picture struct {
	Pix    []byte // It is valid only during the call that is given it.
	Stride int
	Size   image.Point
	BGR    bool // Blue comes first, and not red.
	Alpha  bool // The fourth byte is alpha, and not padding.
}

//go:build !linux

package pipewire

import (
	"context"
	"errors"
	"image"
)

var errNotLinux = errors.New("only Linux has PipeWire")

// Load returns why PipeWire cannot be used.
func Load() error { return errNotLinux }

// Sources lists the video sources.
func Sources() ([]string, error) { return nil, errNotLinux }

// Receive takes the frames of a source.
func Receive(context.Context, string, func(Picture)) error { return errNotLinux }

// Source is a video source that other programs can read.
type Source struct{}

// NewSource offers a source.
func NewSource(string, image.Point, float64) (*Source, error) { return nil, errNotLinux }

// Send sends a frame.
func (*Source) Send(*image.RGBA) (bool, error) { return false, errNotLinux }

// Close withdraws the source.
func (*Source) Close() {}

package effects

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Builtin is a value that the runtime gives to any shader with a uniform of that name.
type Builtin uint8

// The built-in values.
const (
	NotBuiltin Builtin = iota
	Time               // loop position, 0 to 1
	DeltaTime          // in the same unit
	Frame
	Resolution
	TileOffset
	Aspect
	RenderScale
	Width
	Height
	Channels
	AudioWaveform // 128 floats
	AudioSpectrum // 128 floats
	MIDIClockCount
	Seconds      // the playhead
	DeltaSeconds // since the last frame; 0 in the first
	FrameRate
	Date         // the year, the month from 1, the day, and the seconds since midnight
	TargetSize   // of the texture that the pass draws to
	Pointer      // where the pointer is over the viewer, in pixels
	UnitPointer  // the same, from 0 to 1
	PointerClick // where it was last dragged, then where it was pressed; z < 0 once released, w < 0 after the press
)

var builtins = map[string]Builtin{
	"time": Time, "deltaTime": DeltaTime, "frame": Frame,
	"resolution": Resolution, "fullResolution": Resolution, "tileOffset": TileOffset,
	"aspect": Aspect, "aspectRatio": Aspect, "renderScale": RenderScale,
	"width": Width, "height": Height, "channels": Channels, "channelCount": Channels,
	"audioWaveform": AudioWaveform, "audioSpectrum": AudioSpectrum, "midiClockCount": MIDIClockCount,
}

// BuiltinPrefix marks a name in a pass's uniforms as that of a built-in value, even if a parameter has that name.
const BuiltinPrefix = "@"

// prefixedBuiltins can be named only with BuiltinPrefix, since effects use such names for uniforms of their own.
var prefixedBuiltins = map[string]Builtin{
	"seconds": Seconds, "deltaSeconds": DeltaSeconds, "frameRate": FrameRate, "date": Date, "targetSize": TargetSize,
	"pointer": Pointer, "unitPointer": UnitPointer, "pointerClick": PointerClick,
}

// BuiltinNamed returns the built-in value that a uniform of that name receives, or NotBuiltin.
func BuiltinNamed(uniform string) Builtin {
	if name, ok := strings.CutPrefix(uniform, BuiltinPrefix); ok {
		return cmp.Or(prefixedBuiltins[name], builtins[name])
	}
	return builtins[uniform]
}

// BuiltinNames lists the names of all built-in values, each with BuiltinPrefix.
func BuiltinNames() (names []string) {
	for _, table := range []map[string]Builtin{builtins, prefixedBuiltins} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			names = append(names, BuiltinPrefix+name)
		}
	}
	return names
}

// Moves reports whether the value may differ from one frame to the next.
func (b Builtin) Moves() bool {
	switch b {
	case Time, DeltaTime, Frame, AudioWaveform, AudioSpectrum, MIDIClockCount, Seconds, DeltaSeconds, FrameRate, Date:
		return true
	}
	return b.FollowsPointer()
}

// FollowsPointer reports whether the value comes from the viewer's pointer.
func (b Builtin) FollowsPointer() bool { return b == Pointer || b == UnitPointer || b == PointerClick }

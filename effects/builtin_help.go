package effects

import (
	"slices"
	"strings"
)

// BuiltinHelp describes a built-in value to authors.
type BuiltinHelp struct {
	Names []string // the usual one first; they have BuiltinPrefix if they need it
	Type  string   // the WGSL type of a uniform that takes it
	Unit  string
	Text  string
}

var builtinHelp = [...]struct{ name, typ, unit, text string }{
	Time: {"time", "f32", "loops", "The position in the project's loop, from 0 to 1. It is not in seconds: " +
		"a loop lasts 10 seconds unless the project says otherwise."},
	DeltaTime: {"deltaTime", "f32", "loops", "The time since the last frame, which is 1/600 at 60 frames a second " +
		"in a loop of 10 seconds. It is 0 in frames 0 and 1."},
	Frame: {"frame", "i32", "frames",
		"The number of the frame, from 0. It counts on while a simulation runs on into another lap."},
	Resolution: {"resolution", "vec2f", "pixels",
		"The size of the node's picture. It is the same in every pass, even one that draws to a smaller texture."},
	TileOffset: {"tileOffset", "vec2f", "pixels", "Always zero."},
	Aspect:     {"aspect", "f32", "ratio", "The width of the node's picture over its height."},
	RenderScale: {"renderScale", "f32", "ratio", "The node's pixels for each of the project's. It is 1 unless " +
		"the node has a size of its own or is drawn as a draft. Multiply a length in pixels by it."},
	Width:          {"width", "f32", "pixels", "The width of the node's picture."},
	Height:         {"height", "f32", "pixels", "The height of the node's picture."},
	Channels:       {"channels", "f32", "count", "Always 4."},
	AudioWaveform:  {"audioWaveform", "array<vec4f, 32>", "0 to 1", "128 samples of the sound. Silence is 0.5."},
	AudioSpectrum:  {"audioSpectrum", "array<vec4f, 32>", "0 to 1", "128 levels of the sound, from the lowest pitch."},
	MIDIClockCount: {"midiClockCount", "f32", "count", "The MIDI clock messages so far. A beat has 24."},
	Seconds:        {"@seconds", "f32", "seconds", "The time of the playhead."},
	DeltaSeconds: {"@deltaSeconds", "f32", "seconds",
		"The time since the last frame, which is the step for a simulation. It is 0 in frame 0."},
	FrameRate: {"@frameRate", "f32", "frames a second", "The frame rate of the project or the export."},
	Date: {"@date", "vec4f", "date",
		"The year, the month from 1, the day, and the seconds since midnight. An export starts on 1 January 2000."},
	TargetSize: {"@targetSize", "vec2f", "pixels", "The size of the texture that the pass writes."},
	Pointer: {"@pointer", "vec2f", "pixels",
		"The pointer over the viewer, from the bottom left. It is zero in an export."},
	UnitPointer: {"@unitPointer", "vec2f", "0 to 1", "The pointer over the viewer, as a share of the picture."},
	PointerClick: {"@pointerClick", "vec4f", "pixels", "Where the pointer was last dragged, and then where it was " +
		"pressed, as in Shadertoy's iMouse. z is negative after the release, and w after the frame of the press."},
}

// Help describes the value. It has no names for NotBuiltin.
func (b Builtin) Help() BuiltinHelp {
	if b == NotBuiltin {
		return BuiltinHelp{}
	}
	h := builtinHelp[b]
	help := BuiltinHelp{Names: []string{h.name}, Type: h.typ, Unit: h.unit, Text: h.text}
	for _, name := range BuiltinNames() {
		plain := strings.TrimPrefix(name, BuiltinPrefix)
		if builtins[plain] == b && !slices.Contains(help.Names, plain) {
			help.Names = append(help.Names, plain)
		}
	}
	return help
}

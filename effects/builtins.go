package effects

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
)

var builtins = map[string]Builtin{
	"time": Time, "deltaTime": DeltaTime, "frame": Frame,
	"resolution": Resolution, "fullResolution": Resolution, "tileOffset": TileOffset,
	"aspect": Aspect, "aspectRatio": Aspect, "renderScale": RenderScale,
	"width": Width, "height": Height, "channels": Channels, "channelCount": Channels,
	"audioWaveform": AudioWaveform, "audioSpectrum": AudioSpectrum, "midiClockCount": MIDIClockCount,
}

// BuiltinNamed returns the built-in value that a uniform of that name receives, or NotBuiltin.
func BuiltinNamed(uniform string) Builtin { return builtins[uniform] }

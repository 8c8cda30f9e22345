package effects

import "github.com/weft/weft/internal/diag"

// Type is a parameter's declared type.
type Type string

// The parameter types.
const (
	TypeBoolean  Type = "boolean"
	TypeColor    Type = "color"
	TypeCurve    Type = "curve"
	TypeFile     Type = "file"
	TypeFloat    Type = "float"
	TypeGeometry Type = "geometry"
	TypeGradient Type = "gradient"
	TypeInt      Type = "int"
	TypeMat3     Type = "mat3"
	TypeMember   Type = "member"
	TypePalette  Type = "palette"
	TypePath     Type = "path"
	TypeScene3D  Type = "scene3d"
	TypeString   Type = "string"
	TypeSurface  Type = "surface"
	TypeVec2     Type = "vec2"
	TypeVec3     Type = "vec3"
	TypeVec4     Type = "vec4"
	TypeVolume   Type = "volume"
)

// Components returns how many numbers a value of a vector type has, and 0 for any other type.
// A colour may have one more, its alpha.
func (t Type) Components() int {
	switch t {
	case TypeVec2:
		return 2
	case TypeVec3, TypeColor:
		return 3
	case TypeVec4:
		return 4
	case TypeMat3:
		return 9
	}
	return 0
}

// Fits reports whether a value of a vector type may have that many numbers.
func (t Type) Fits(count int) bool { return count == t.Components() || t == TypeColor && count == 4 }

// Param is one entry of a definition's globals.
type Param struct {
	Name string
	Type Type
	Span diag.Span
	// Default is always set. Enum members and choices are resolved to numbers and hex colours to
	// vectors. For a port it is text: "none", "inputTex" or a surface such as "vol0".
	Default        Value
	Initial        Value    // what the editor gives a new node; absent to leave it at Default
	Min, Max, Step Value    // of the slider; absent when not declared; Min and Max may be vectors
	Choices        []Choice // the declared ones, or the members of Enum
	Enum           string

	LimitMin, LimitMax Value // the hard limits; absent where there is none. See Limits.
	// Soft is set if Min and Max never limit the value. Otherwise the DSL clamps arguments to them, as Noisemaker does.
	Soft bool

	Uniform          string // the name under which shaders see the value: as declared, or else Name
	Define           string // if set, the value is also a shader constant of this name
	ColorModeUniform string // for a port: a uniform that is 1 while something is wired, and else 0
	Presets          []Preset
	// RateOf marks a speed. It names the uniform, holding a time, that shaders multiply by this parameter.
	// While the speed is driven, it is integrated.
	RateOf string

	File   FileUse // for TypeFile
	Random Randomness
	UI     UI
}

// IsPort reports whether the parameter takes a wire and not a value.
func (p *Param) IsPort() bool {
	return p.Type == TypeSurface || p.Type == TypeVolume || p.Type == TypeGeometry || p.Type == TypeScene3D
}

// Choice is one entry of a dropdown. One whose Value is absent is a heading.
type Choice struct {
	Name  string
	Value Value
}

// Preset lets a palette parameter replace another uniform: while the parameter is i, the uniform is
// Values[i], unless that is absent or out of range.
type Preset struct {
	Uniform string
	Values  []Value
}

// Randomness is the definition's advice to a randomiser. Absent fields give none.
type Randomness struct {
	Min, Max, Chance, Zero Value
	Choices                []Value
}

// Control is the kind of widget that edits a parameter.
type Control string

// The controls. A port has NoControl.
const (
	NoControl       Control = ""
	SliderControl   Control = "slider"
	DropdownControl Control = "dropdown"
	CheckboxControl Control = "checkbox"
	ColorControl    Control = "color"
	ButtonControl   Control = "button"
	VectorControl   Control = "vector" // one field a component, for vec2, vec3, vec4 and mat3
	TextControl     Control = "text"
	FileControl     Control = "file"
	CurveControl    Control = "curve"
	GradientControl Control = "gradient"
	PathControl     Control = "path"
	WheelControl    Control = "wheel" // a colour wheel, for a colour or a vec3
	PadControl      Control = "pad"   // an XY pad, for a vec2, or for a number and its UI.Pair
)

// GeneralCategory holds the parameters that name no category. It is shown last.
const GeneralCategory = "general"

// UI says how a parameter is presented.
type UI struct {
	Label         string  // as declared, or else the parameter's name
	Control       Control // as declared, or else derived from the type; NoControl when hidden
	Category      string  // as declared, or else GeneralCategory
	Hint          string
	ButtonLabel   string
	Pair          string // for a pad on a number: the parameter that is its vertical axis
	Histogram     string // for a curve: the channel of the input that is drawn behind it, or ""
	Multiline     bool
	ExactVector   bool // ui.format is "vector"
	ResetOnChange bool
	EnabledBy     Condition // greys the control out while false
	Requires      Condition // hides the control while false
}

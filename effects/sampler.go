package effects

import (
	"slices"
	"strings"
)

// Wrap says what a sampler reads outside its texture.
type Wrap uint8

// The ways to wrap.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// Wraps is the number of ways to wrap.
const Wraps = Mirror + 1

// The words of which an entry of Pass.Samplers is made.
const (
	NearestWord = "nearest"
	LinearWord  = "linear"
	MipmapWord  = "mipmap" // linear, through a mip chain that is made for a texture that has none
	ClampWord   = "clamp"
	RepeatWord  = "repeat"
	MirrorWord  = "mirror"
)

// SamplerWords lists the words that describe a sampler.
func SamplerWords() []string {
	return []string{NearestWord, LinearWord, MipmapWord, ClampWord, RepeatWord, MirrorWord}
}

// Sampler is how a pass reads a texture.
type Sampler struct {
	Filter string // NearestWord, LinearWord, MipmapWord, or "" if the pass does not say
	Wrap   Wrap
}

// Sampler returns what a pass says of a shader's sampler or texture. An entry of Pass.Samplers is a list of words.
// Each is one of the SamplerWords, or names a parameter whose choices are such words. value gives the current value
// of such a parameter.
func (d *Definition) Sampler(pass *Pass, name string, value func(*Param) Value) Sampler {
	var s Sampler
	words, _ := Lookup(pass.Samplers, name)
	for word := range strings.FieldsSeq(words) {
		if s.apply(word) {
			continue
		}
		if p, ok := d.Param(word); ok {
			current := value(p)
			if chosen, ok := find(p.Choices, func(c *Choice) bool { return c.Value.Equal(current) }); ok {
				s.apply(chosen.Name)
			}
		}
	}
	return s
}

// apply changes the sampler as a word says, and reports whether the word is one of the SamplerWords.
func (s *Sampler) apply(word string) bool {
	switch word {
	case NearestWord, LinearWord, MipmapWord:
		s.Filter = word
	case ClampWord:
		s.Wrap = Clamp
	case RepeatWord:
		s.Wrap = Repeat
	case MirrorWord:
		s.Wrap = Mirror
	default:
		return false
	}
	return true
}

// SamplesBy reports whether a parameter chooses the filter or the wrap of one of the effect's samplers.
func (d *Definition) SamplesBy(param string) bool {
	names := func(b Binding) bool { return slices.Contains(strings.Fields(b.Value), param) }
	return slices.ContainsFunc(d.Passes, func(p Pass) bool { return slices.ContainsFunc(p.Samplers, names) })
}

// SamplerState is the whole description of a sampler. The zero value is nearest and clamped.
type SamplerState struct {
	MagLinear, MinLinear, MipLinear bool
	Wrap                            [3]Wrap // for u, v and w
	MinLevel                        float64
	MaxLevel                        float64 // it applies only if HasMaxLevel is set
	HasMaxLevel                     bool
	Compare                         string // one of CompareFunctions, for a sampler_comparison
	Anisotropy                      int    // above 1, all three filters must be linear
}

// Filters reports whether the sampler blends texels.
func (s SamplerState) Filters() bool { return s.MagLinear || s.MinLinear || s.MipLinear }

// SamplerBinding describes one of a shader's samplers.
type SamplerBinding struct {
	Variable string
	SamplerState
}

// SamplerState returns the whole description of a shader's sampler, or nil if the pass gives none.
func (p *Pass) SamplerState(variable string) *SamplerState {
	if b, ok := find(p.SamplerStates, func(b *SamplerBinding) bool { return b.Variable == variable }); ok {
		return &b.SamplerState
	}
	return nil
}

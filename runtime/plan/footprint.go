package plan

import (
	"bytes"
	"encoding/gob"
	"slices"

	"github.com/weft/weft/shaders"
)

// Footprint says what a pass and the passes that complete it use, all taken together.
type Footprint struct {
	Textures []TextureUse // in the order of their first uses
	Buffers  []BufferUse  // one for each use
}

// TextureUse is what a pass does with one texture.
type TextureUse struct {
	ID     TextureID
	Input  bool // Its contents from before the pass may show in what the pass leaves.
	Output bool
}

// BufferUse is one use of a buffer.
type BufferUse struct {
	ID     BufferID
	Output bool
}

// FootprintOf returns the footprint of one of the plan's passes.
func (p *Plan) FootprintOf(pass *Pass) (f Footprint) {
	for step := range pass.Steps() {
		for id := range p.reads(step) {
			f.use(id, true)
		}
		if draw, ok := step.Work.(*Draw); ok && draw.Depth != nil && draw.Depth.ReadOnly {
			f.use(draw.Depth.Texture, true)
		}
		for w := range p.writesOf(step) {
			t := &p.Textures[*w.texture]
			fillsLevels := t.Levels <= 1 || w.part.Level == 0 && len(pass.After) > 0
			replaces := w.overwrites && fillsLevels && !t.hasParts() && t.Lifetime == Transient
			f.use(*w.texture, !replaces).Output = true
		}
		for id, writes := range p.BufferUses(step) {
			f.Buffers = append(f.Buffers, BufferUse{*id, writes})
		}
	}
	return f
}

// use returns the entry of a texture. The first use decides whether that is an input.
func (f *Footprint) use(id TextureID, isInput bool) *TextureUse {
	i := f.indexOf(id)
	if i < 0 {
		i = len(f.Textures)
		f.Textures = append(f.Textures, TextureUse{ID: id, Input: isInput})
	}
	return &f.Textures[i]
}

func (f *Footprint) indexOf(id TextureID) int {
	return slices.IndexFunc(f.Textures, func(use TextureUse) bool { return use.ID == id })
}

// Signer makes the signatures of passes.
type Signer struct {
	data    bytes.Buffer
	encoder *gob.Encoder
	// These are scratch space for the copy of a step in which IDs are replaced.
	step    signedStep
	draw    Draw
	targets []Target
}

// NewSigner returns a Signer.
func NewSigner() *Signer {
	s := &Signer{}
	s.encoder = gob.NewEncoder(&s.data)
	// An encoder describes each type when it first meets it, which must not happen within a signature.
	for _, work := range everyWork() {
		s.step.Work = work
		s.encodeStep()
	}
	return s
}

type signedStep struct {
	Textures []signedTexture // of the whole pass; only its first step lists them
	Bindings []Binding
	Work     Work
}

type signedTexture struct {
	TextureDesc
	Lifetime Lifetime
	History  int
}

// Signature returns bytes that say all that a pass does, apart from its programs, its values and the contents of what
// it uses. They do not depend on how the plan numbers its textures and slots, so they can be compared between plans.
// The result is valid until the next call.
func (s *Signer) Signature(p *Plan, pass *Pass, f Footprint) []byte {
	s.data.Reset()
	for _, use := range f.Textures {
		t := &p.Textures[use.ID]
		s.step.Textures = append(s.step.Textures, signedTexture{t.TextureDesc, t.Lifetime, t.History})
	}
	for step := range pass.Steps() {
		s.step.Bindings = append(s.step.Bindings[:0], step.Bindings...)
		for i, r := range p.Programs[step.Program].Resources {
			if b := &s.step.Bindings[i]; r.Kind == shaders.Texture || r.Kind == shaders.StorageTexture {
				b.Texture = TextureID(f.indexOf(b.Texture))
			} else {
				b.Texture = 0
				b.Buffer = BufferID(slices.IndexFunc(f.Buffers, func(use BufferUse) bool { return use.ID == b.Buffer }))
			}
		}
		s.step.Work = step.Work
		if draw, ok := step.Work.(*Draw); ok {
			s.step.Work = s.renumbered(draw, f)
		}
		s.encodeStep()
		s.step.Textures = s.step.Textures[:0]
	}
	return s.data.Bytes()
}

// renumbered returns a copy of a draw without slots, whose textures are numbered by their places in a footprint.
func (s *Signer) renumbered(draw *Draw, f Footprint) *Draw {
	s.targets = append(s.targets[:0], draw.Targets...)
	for i := range s.targets {
		t := &s.targets[i]
		t.Texture = TextureID(f.indexOf(t.Texture))
		if t.Resolves {
			t.Samples = TextureID(f.indexOf(t.Samples))
		}
	}
	s.draw = *draw
	s.draw.Targets = s.targets
	s.draw.Count = 0
	s.draw.InstancesBy = 0
	if draw.Depth != nil {
		s.draw.Depth = new(*draw.Depth)
		s.draw.Depth.Texture = TextureID(f.indexOf(draw.Depth.Texture))
	}
	return &s.draw
}

func (s *Signer) encodeStep() {
	if err := s.encoder.Encode(&s.step); err != nil {
		panic(err) // Every part of a plan can be encoded, since plans are sent to the engine.
	}
}

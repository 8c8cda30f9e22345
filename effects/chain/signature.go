// Package chain holds the rules of chains. A chain is a path of main inputs. Along it, effects hand on signals,
// inherit uniforms and share textures.
//
// A Signature says what one effect does on a chain, Resolve says where a uniform comes from, and a Link says what
// holds at one place on a chain. Wiring, the DSL, the validator and the planner all use these three.
package chain

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/weft/weft/effects"
)

// Signals is a set of signals.
type Signals uint8

// Has reports whether the set holds a signal.
func (s Signals) Has(signal effects.Signal) bool { return s&(1<<signal) != 0 }

// Add puts a signal in the set.
func (s *Signals) Add(signal effects.Signal) { *s |= 1 << signal }

// TextureSignals is the number of signals that are one texture each: the picture, the volume and the geometry.
const TextureSignals = effects.Geometry + 1

// EndsWithChain reports whether a signal is more than one texture, so that no surface and no delay can carry it.
func EndsWithChain(signal effects.Signal) bool { return signal >= TextureSignals }

// Signature says what an effect takes from its chain, and what it gives to it. It must not be modified.
type Signature struct {
	Starter bool           // it has no main input
	Main    effects.Signal // what its main input needs, unless it is a Starter
	Gives   effects.Signal // what it chiefly makes

	Takes Signals // those of the picture, the volume and the geometry that its passes read
	Makes Signals // the signals of which it makes a new one
	// Holds is what a chain has after this effect, once the effect has the input that it needs.
	Holds Signals
	// Outputs names the texture that the effect hands on for each signal. With "", the signal passes unchanged.
	Outputs [TextureSignals]string

	StartsStream bool // it emits particles
	ReadsSelf    bool // it reads the previous frame of the end of its chain

	// Textures lists every name by which the effect refers to a texture.
	Textures []string
	// Shared lists those of Textures that are shared along the chain. Reads and Writes list the shared textures that
	// its passes read and write.
	Shared, Reads, Writes []string
	// Mesh names the shared textures for the positions, normals and UVs of a mesh that the effect loads.
	Mesh []string

	sets         map[string]bool // the uniforms that its parameters set
	objects      *effects.Objects
	loadsPicture bool // the host sets ImageSize for it
}

// analysis is all that has been worked out about one effect. It must not refer to the definition, because the cache
// would then keep that alive.
type analysis struct {
	signature Signature

	inheritedOnce sync.Once
	inherited     []string
}

// analyses maps a weak.Pointer to each definition that is still in use to its *analysis.
var analyses sync.Map

func analyse(def *effects.Definition) *analysis {
	key := weak.Make(def)
	found, known := analyses.Load(key)
	if !known {
		found, known = analyses.LoadOrStore(key, &analysis{signature: newSignature(def)})
	}
	if !known {
		runtime.AddCleanup(def, func(key weak.Pointer[effects.Definition]) { analyses.Delete(key) }, key)
	}
	return found.(*analysis)
}

var empty Signature

// SignatureOf returns an effect's signature, which is worked out only once. For nil, which stands for a node that
// runs no effect, it returns a signature that takes and gives nothing.
func SignatureOf(def *effects.Definition) *Signature {
	if def == nil {
		return &empty
	}
	return &analyse(def).signature
}

// WithoutMesh returns the signature of the same effect when it has been given no mesh to load.
func (s *Signature) WithoutMesh() *Signature {
	without := *s
	without.Mesh = nil
	return &without
}

func newSignature(def *effects.Definition) Signature {
	s := Signature{
		Starter:      def.IsStarter(),
		Gives:        def.Gives(),
		StartsStream: def.StartsStream(),
		ReadsSelf:    def.Reads(effects.SelfTex, effects.FeedbackTex),
	}
	s.objects = def.Objects
	s.findTextures(def)
	s.findSignals(def)
	s.findUniforms(def)
	return s
}

func (s *Signature) findTextures(def *effects.Definition) {
	for i := range def.Textures {
		s.addTexture(def.Textures[i].Name)
	}
	for i := range def.Passes {
		pass := &def.Passes[i]
		for _, b := range pass.Inputs {
			s.addTexture(b.Value)
			s.Reads = appendShared(s.Reads, b.Value)
		}
		for _, b := range slices.Concat(pass.Outputs, pass.StorageTextures) {
			s.addTexture(b.Value)
			s.Writes = appendShared(s.Writes, b.Value)
		}
	}
	copiedFrom, copiedTo := def.CopiedTextures()
	handedOn := []string{def.OutputTex, def.OutputVolume, def.OutputGeometry}
	for _, name := range slices.Concat(copiedFrom, copiedTo, handedOn) {
		if name != "" {
			s.addTexture(name)
		}
	}
	if def.Objects != nil {
		for _, set := range def.Objects.Sets {
			s.addTexture(set.Value)
		}
	}
	if def.ExternalMesh != "" {
		prefix := "global_" + def.ExternalMesh
		s.Mesh = []string{prefix + "_positions", prefix + "_normals", prefix + "_uvs"}
	}
}

func (s *Signature) addTexture(name string) {
	if !slices.Contains(s.Textures, name) {
		s.Textures = append(s.Textures, name)
		s.Shared = appendShared(s.Shared, name)
	}
}

// appendShared adds a texture's name to a list, if the texture is shared and is not in the list yet.
func appendShared(names []string, name string) []string {
	if effects.IsShared(name) && !slices.Contains(names, name) {
		return append(names, name)
	}
	return names
}

func (s *Signature) findSignals(def *effects.Definition) {
	for i, names := range [TextureSignals]struct{ input, output, declared string }{
		effects.Picture:  {effects.InputTex, effects.OutputTex, def.OutputTex},
		effects.Volume:   {effects.InputVolume, effects.OutputVolume, def.OutputVolume},
		effects.Geometry: {effects.InputGeo, effects.OutputGeo, def.OutputGeometry},
	} {
		signal := effects.Signal(i)
		if def.Reads(names.input) || def.Objects != nil && slices.Contains(s.Textures, names.input) {
			s.Takes.Add(signal)
		}
		s.Outputs[signal] = names.declared
		if def.Writes(names.output) {
			s.Outputs[signal] = names.output
		}
		if s.Outputs[signal] != "" {
			s.Holds.Add(signal)
		}
		if s.Outputs[signal] != "" && s.Outputs[signal] != names.input {
			s.Makes.Add(signal)
		}
	}
	// A pass may also read the picture under the name of a surface.
	readsPicture := func(name string) bool { return effects.IsChainInput(name) && def.Reads(name) }
	if slices.ContainsFunc(s.Textures, readsPicture) {
		s.Takes.Add(effects.Picture)
	}
	if s.StartsStream {
		s.Makes.Add(effects.Particles)
	}
	if s.Gives == effects.MeshSignal || s.Gives == effects.Scene3D {
		s.Makes.Add(s.Gives)
	}
	s.Holds |= s.Makes
	s.Holds.Add(s.Gives)
	if !s.Starter {
		s.Main = def.Ports()[0].Signal
		s.Holds.Add(s.Main)
	}
	if def.Interface != nil {
		s.Makes.Add(s.Gives)
		if !s.Starter && !EndsWithChain(s.Main) {
			s.Takes.Add(s.Main)
		}
	}
}

package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
)

// surfaces holds the textures in which signals pass from one chain to another. They have the size and the format of
// the DSL's surfaces, such as o0 and vol0.
type surfaces struct {
	compiler *compiler
	copies   map[surfaceKey]TextureID // those for which the source's own texture cannot serve
}

// surfaceKey names one form in which a node's signal reaches other chains.
type surfaceKey struct {
	from    *node
	signal  effects.Signal
	delayed bool
	fit     flat.VolumeFit
}

// fitNames has the word that each flat.VolumeFit adds to the name of a surface.
var fitNames = [...]string{flat.Stretch: "", flat.Resample: "resampled ", flat.KeepSize: "whole "}

// A volume surface is an atlas of this many slices, each this many texels square.
const surfaceVolumeSize = 64

func newSurfaces(c *compiler) *surfaces {
	return &surfaces{compiler: c, copies: map[surfaceKey]TextureID{}}
}

// mainInput returns the chain that arrives at a node.
func (s *surfaces) mainInput(n *node) chainState {
	var in chainState
	switch main, wired := n.Input(effects.MainPort); {
	case main.Continues:
		in = s.compiler.byPath[main.From.Node].out
	case wired:
		for signal, port := range flat.SignalPorts {
			main.From.Port = port
			in.signals[signal] = s.read(main)
		}
		in.objects = n.objectsAt(effects.MainPort)
	}
	if geometry, wired := n.Input(effects.InputGeo); wired {
		in.signals[effects.Geometry] = s.read(geometry)
	}
	return in
}

// read returns the texture that an input brings from another chain, or noTexture. That is the source's own texture if
// it has the right form and cannot change again. Otherwise it is a copy, which emitCopies fills.
func (s *surfaces) read(input flat.Input) TextureID {
	c := s.compiler
	key := surfaceKey{from: c.byPath[input.From.Node], signal: input.From.Port.Signal(), delayed: input.Delay}
	if key.signal == effects.Volume {
		key.fit = input.Volume
	}
	if id, ok := s.copies[key]; ok {
		return id
	}
	own := key.from.out.signals[key.signal]
	fits := c.textures[own].TextureDesc == s.describe(key) && c.textures[own].Lifetime == Transient
	if !key.delayed && (own == noTexture || fits) {
		return own
	}
	name := fitNames[key.fit] + key.signal.String()
	t := Texture{TextureDesc: standardSurface(key), Key: key.from.key(name + " surface")}
	if key.delayed {
		t.Lifetime = Delayed
		t.Key = key.from.key("delayed " + name)
	}
	s.copies[key] = c.newTexture(t)
	return s.copies[key]
}

// standardSurface describes the DSL's surface for a signal.
func standardSurface(key surfaceKey) TextureDesc {
	desc := pictureDesc(key.from.Size)
	if key.signal == effects.Volume {
		desc.Width = surfaceVolumeSize
		desc.Height = surfaceVolumeSize * surfaceVolumeSize
	}
	return desc
}

// describe returns the description of a surface, given its source as that is declared so far.
func (s *surfaces) describe(key surfaceKey) TextureDesc {
	desc := standardSurface(key)
	if own := key.from.out.signals[key.signal]; key.fit == flat.KeepSize && own != noTexture {
		desc.Width = s.compiler.textures[own].Width
		desc.Height = s.compiler.textures[own].Height
	}
	return desc
}

// settleSizes gives the surfaces their final sizes. All nodes must have been declared, because the source of a delay
// is declared after its reader.
func (s *surfaces) settleSizes() {
	for key, id := range s.copies {
		if key.fit == flat.KeepSize {
			s.compiler.textures[id].TextureDesc = s.describe(key)
		}
	}
}

// emitCopies adds the passes that copy a node's signals to the surfaces that other chains read.
func (s *surfaces) emitCopies(n *node) {
	for signal := range n.out.signals {
		for _, delayed := range []bool{false, true} {
			for fit := range fitNames {
				key := surfaceKey{n, effects.Signal(signal), delayed, flat.VolumeFit(fit)}
				if id, ok := s.copies[key]; ok {
					s.compiler.addPass(s.copyPass(key, Target{Texture: id}))
				}
			}
		}
	}
}

func (s *surfaces) copyPass(key surfaceKey, to Target) Pass {
	source := Binding{Texture: s.compiler.orBlank(key.from.out.signals[key.signal], pixelDesc)}
	name := "surface"
	if key.delayed {
		name = "delay"
	}
	if key.fit == flat.Resample {
		return key.from.utilityPass(name, resampleProgram(), to, source)
	}
	return key.from.utilityPass(name, CopyProgram(), to, source, Binding{Linear: false})
}

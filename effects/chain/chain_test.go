package chain_test

import (
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/shaders"
)

// effect returns an effect of one pass, which reads one texture and writes another.
func effect(reads, writes string) *effects.Definition {
	return &effects.Definition{Passes: []effects.Pass{{
		Inputs:  []effects.Binding{{Key: "from", Value: reads}},
		Outputs: []effects.Binding{{Key: "color", Value: writes}},
	}}}
}

func TestSignals(t *testing.T) {
	def := effect(effects.InputVolume, effects.OutputTex)
	def.OutputVolume = effects.InputVolume
	s := chain.SignatureOf(def)
	if s != chain.SignatureOf(def) {
		t.Error("the signature is worked out again")
	}
	if s.Starter || s.Main != effects.Volume || !s.Takes.Has(effects.Volume) || s.Takes.Has(effects.Picture) {
		t.Errorf("it does not take just a volume: %+v", s)
	}
	if !s.Makes.Has(effects.Picture) || s.Makes.Has(effects.Volume) || !s.Holds.Has(effects.Volume) {
		t.Errorf("it does not make a picture and pass the volume on: %+v", s)
	}
}

func TestResolve(t *testing.T) {
	def := &effects.Definition{Params: []effects.Param{
		{Name: "amount", Uniform: "gain"},
		{Name: "w", Uniform: "width"},
	}}
	pass := &effects.Pass{Uniforms: []effects.Binding{
		{Key: "a", Value: "amount"}, {Key: "t", Value: "time"}, {Key: "s", Value: "seed"}, {Key: "gain", Value: "time"},
	}}
	sets := chain.SignatureOf(def).Sets
	for name, want := range map[string]chain.Provider{
		"a":      {Origin: chain.Own, Name: "gain", Mapped: "gain"},
		"gain":   {Origin: chain.Own, Name: "gain", Mapped: "time"},
		"width":  {Origin: chain.Own, Name: "width", Mapped: "width"},
		"t":      {Origin: chain.Builtin, Name: "time", Mapped: "time"},
		"s":      {Origin: chain.Upstream, Name: "s", Mapped: "seed"},
		"amount": {Origin: chain.Upstream, Name: "amount", Mapped: "amount"},
	} {
		if got := chain.Resolve(def, pass, name, sets); got != want {
			t.Errorf("%s comes from %+v, want %+v", name, got, want)
		}
	}
	if got := chain.ResolveControl(def, nil, "amount", sets); got.Origin != chain.Own || got.Name != "gain" {
		t.Errorf("a control that names a parameter comes from %+v", got)
	}
}

func TestInherited(t *testing.T) {
	const source = `struct U { time: f32, gain: f32, speed: f32 }
@group(0) @binding(0) var<uniform> u: U;
@fragment fn main() -> @location(0) vec4f { return vec4f(u.time, u.gain, u.speed, 1.0); }`
	def := &effects.Definition{
		Params:   []effects.Param{{Name: "amount", Uniform: "gain"}},
		Passes:   []effects.Pass{{Program: "main", RepeatBy: "steps", Instances: effects.Count{Uniform: "copies"}}},
		Programs: map[string]effects.Program{"main": {Source: shaders.Source{File: "main.wgsl", Text: source}}},
	}
	if got := chain.Inherited(def); !slices.Equal(got, []string{"steps", "copies", "speed"}) {
		t.Errorf("it inherits %q", got)
	}
}

func TestSetterIsTheNearestOnTheBranch(t *testing.T) {
	setter := chain.SignatureOf(&effects.Definition{Params: []effects.Param{{Name: "speed", Uniform: "speed"}}})
	var link *chain.Link[int]
	var links []*chain.Link[int]
	for i := range 100 {
		signature := chain.SignatureOf(nil)
		if i%30 == 5 {
			signature = setter
		}
		link = link.Append(i, signature)
		link.Append(-1, setter) // A side branch must not be seen.
		links = append(links, link)
	}
	for i, link := range slices.Backward(links) {
		found := link.Setter("speed")
		if i < 5 && found != nil || i >= 5 && found != links[i-(i-5)%30] {
			t.Errorf("from node %d the setter is %v", i, found)
		}
	}
}

func TestSharedTextures(t *testing.T) {
	const stream = effects.StreamPositions
	emitter := effect(effects.InputTex, stream)
	emitter.Textures = []effects.Texture{{Name: stream}}
	emit := chain.SignatureOf(emitter)
	move := chain.SignatureOf(effect(stream, stream))
	plot := chain.SignatureOf(effect(stream, effects.OutputTex))

	var empty *chain.Link[string]
	fork := empty.Append("emit1", emit).Append("plot1", plot)
	moved := fork.Append("move1", move)
	if moved.Texture(stream) != fork.Texture(stream) || moved.Texture(stream).Owner != "emit1" {
		t.Errorf("the stream belongs to %s", moved.Texture(stream).Owner)
	}
	if got := fork.RivalWriters(stream); !slices.Equal(got, []string{"move1"}) {
		t.Errorf("a second branch has the rivals %q", got)
	}
	if got := moved.RivalWriters(stream); len(got) > 0 {
		t.Errorf("the first branch has the rivals %q", got)
	}
	again := fork.Append("emit2", emit)
	if again.Texture(stream).Owner != "emit2" || again.Emitter() != again || len(again.RivalWriters(stream)) > 0 {
		t.Error("a second emitter does not begin a stream of its own")
	}
	if user := fork.Append("relay1", chain.SignatureOf(nil)).User(stream); user != fork {
		t.Errorf("the nearest user is %v", user)
	}
}

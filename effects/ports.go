package effects

import (
	"cmp"
	"slices"
)

// Signal is what a wire carries.
type Signal uint8

// The signals. A main wire carries everything that its chain holds, and its Signal names what was made last.
const (
	Picture Signal = iota
	Volume
	Geometry
	Particles
	MeshSignal
	Scene3D
)

func (s Signal) String() string {
	return [...]string{"picture", "volume", "geometry", "particles", "mesh", "3D scene"}[s]
}

// MainPort names the input that continues a chain. No port parameter may take this name.
const MainPort = "in"

// meshPositions is the texture by which a chain is known to carry a mesh.
const meshPositions = "global_mesh0_positions"

// Port is an input of a node.
type Port struct {
	Name   string // MainPort, or a parameter's name
	Label  string
	Signal Signal
}

// chainInputs are the names by which a pass reads the picture before it.
var chainInputs = []string{InputTex, "o0", "o1", "o2", "o3", "o4", "o5", "o6", "o7"}

// IsChainInput reports whether a pass input of that name is the picture on the main port.
func IsChainInput(name string) bool { return slices.Contains(chainInputs, name) }

// IsStarter reports whether the effect has no main input, and so begins a chain.
func (d *Definition) IsStarter() bool {
	if d.Interface != nil {
		return len(d.Interface.Inputs) == 0 || d.Interface.Inputs[0].Name != MainPort
	}
	if o := d.Objects; o != nil && (o.Takes || binds(o.Sets, []string{InputTex, InputVolume}) || d.takes() != Picture) {
		return false
	}
	return !d.Reads(chainInputs...) && !d.Reads(InputVolume)
}

// StartsStream reports whether the effect emits a particle stream of its own.
func (d *Definition) StartsStream() bool {
	_, ok := d.Texture(StreamPositions)
	return ok
}

// Ports lists the effect's inputs: the main one first, unless it is a starter.
func (d *Definition) Ports() []Port {
	if d.Interface != nil {
		return slices.Clone(d.Interface.Inputs)
	}
	var ports []Port
	if !d.IsStarter() {
		ports = append(ports, Port{Name: MainPort, Label: cmp.Or(d.InputName, "input"), Signal: d.takes()})
	}
	for i := range d.Params {
		if p := &d.Params[i]; p.IsPort() {
			ports = append(ports, Port{Name: p.Name, Label: p.UI.Label, Signal: p.Signal()})
		}
	}
	return ports
}

// Signal returns what a port parameter takes.
func (p *Param) Signal() Signal {
	switch p.Type {
	case TypeVolume:
		return Volume
	case TypeGeometry:
		return Geometry
	case TypeScene3D:
		return Scene3D
	}
	return Picture
}

func (d *Definition) takes() Signal {
	switch {
	case d.Objects != nil && d.Objects.Takes:
		return Scene3D
	case d.Reads(InputVolume) || d.Objects != nil && binds(d.Objects.Sets, []string{InputVolume}):
		return Volume
	case d.Reads(StreamPositions) && !d.StartsStream():
		return Particles
	case d.ExternalMesh == "" && d.readsFirst(meshPositions):
		return MeshSignal
	}
	return Picture
}

// readsFirst reports whether the first pass that uses a texture reads it. Such a texture must come from the chain.
func (d *Definition) readsFirst(name string) bool {
	names := []string{name}
	for i := range d.Passes {
		p := &d.Passes[i]
		if binds(p.Inputs, names) {
			return true
		}
		if binds(p.Outputs, names) || binds(p.StorageTextures, names) {
			return false
		}
	}
	return false
}

// Gives returns the signal that the effect chiefly makes.
func (d *Definition) Gives() Signal {
	switch {
	case d.Interface != nil && len(d.Interface.Outputs) > 0:
		return d.Interface.Outputs[0].Signal
	case d.Objects != nil && d.Objects.Gives:
		return Scene3D
	case d.ExternalMesh != "" || d.Writes(meshPositions):
		return MeshSignal
	case d.Writes(StreamPositions):
		return Particles
	case d.OutputTex == "" && !d.Writes(OutputTex) && (d.OutputVolume != "" || d.Writes(OutputVolume)):
		return Volume
	}
	return Picture
}

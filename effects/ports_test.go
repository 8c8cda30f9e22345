package effects

import "testing"

func TestMeshesAreKnownByTheirPositions(t *testing.T) {
	picture := Binding{Key: "a", Value: InputTex}
	mesh := Binding{Key: "b", Value: meshPositions}
	makes := Pass{Inputs: []Binding{picture}, Outputs: []Binding{mesh}}
	bends := Pass{Inputs: []Binding{picture, mesh}, Outputs: []Binding{mesh}}
	draws := Pass{Inputs: []Binding{picture, mesh}, Outputs: []Binding{{Key: "color", Value: OutputTex}}}
	for name, tt := range map[string]struct {
		def          Definition
		takes, gives Signal
	}{
		"a loader":    {Definition{ExternalMesh: "mesh0", Passes: []Pass{draws}}, Picture, MeshSignal},
		"a generator": {Definition{Passes: []Pass{makes, draws}}, Picture, MeshSignal},
		"a deformer":  {Definition{Passes: []Pass{bends, draws}}, MeshSignal, MeshSignal},
		"a renderer":  {Definition{Passes: []Pass{draws}}, MeshSignal, Picture},
	} {
		if takes, gives := tt.def.Ports()[0].Signal, tt.def.Gives(); takes != tt.takes || gives != tt.gives {
			t.Errorf("%s takes a %v and gives a %v, want a %v and a %v", name, takes, gives, tt.takes, tt.gives)
		}
	}
}

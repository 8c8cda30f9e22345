package stage

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestASetupSurvivesItsFile(t *testing.T) {
	slice := Slice{Source: Rect{0.1, 0, 0.7, 1}, Corners: [4]Point{{X: 0.1}, {X: 0.9}, {X: 1, Y: 1}, {Y: 1.5}}}
	slice.Mesh = Mesh{Straight: true}.Resampled(3, 2)
	slice.Edges = SoftEdges{Left: 0.2, Gamma: 1.8}
	mask := Mask{Points: slice.Corners[:3], Invert: true, Feather: 0.1}
	want := Default().
		With(Output{ID: "wall", Node: "glow1", Mapping: &Mapping{[]Slice{slice}, []Mask{mask}}}).
		With(Output{ID: "feed", Destination: Destination{Send: "pipewire:Weft", Width: 640, Height: 360}})
	path := filepath.Join(t.TempDir(), "room.json")
	if err := Save(path, want); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and the error %v from\n%s", got, err, data)
	}
}

func TestFaultsOfAFile(t *testing.T) {
	file := func(output string) string { return "{\"weftOutputs\": 1, \"outputs\": [\n" + output + "]}" }
	mapped := func(mapping string) string { return file(`{"id": "a", "mapping": {` + mapping + `}}`) }
	path := filepath.Join(t.TempDir(), "room.json")
	for _, tt := range []struct{ text, want string }{
		{`{"weft": 1}`, "not a set-up"},
		{`{"weftOutputs": 2, "outputs": 3}`, "newer Weft"},
		{file(`{"id": "a",}`), ":2:11: error"},
		{file(`{"id": "a", "dispaly": ""}`), ":2:13: error: /outputs/0/dispaly: unknown"},
		{file(`{"id": 1}`), ":2:8: error: /outputs/0/id: this is the wrong kind"},
		{file(`{"id": "a"}, {"id": "a"}`), "two outputs"},
		{file(`{"id": "a", "width": 9}`), "9x0"},
		{mapped(`"slices": [{"corners": [[0,0],[1,1],[1,0],[0,1]]}]`), "/slices/0: a slice's corners must form"},
		{mapped(`"slices": [{"mesh": {"columns": 1, "rows": 1}}]`), "needs 4 points"},
		{mapped(`"masks": [{"points": [[0,0],[1,1]]}]`), "/masks/0: a mask needs"},
	} {
		if err := os.WriteFile(path, []byte(tt.text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s gives the error %v, want %q", tt.text, err, tt.want)
		}
	}
}

func TestAMeshIsSmoothAndPassesThroughItsPoints(t *testing.T) {
	mesh := Mesh{}.Resampled(4, 2)
	if p := (Point{X: 0.1, Y: 0.8}); mesh.At(p).Sub(p).Length() > 1e-12 {
		t.Errorf("a flat mesh moves %v to %v", p, mesh.At(p))
	}
	mesh.Points[6] = Point{X: 0.3, Y: 0.7}
	at := func(x float64) Point { return mesh.At(Point{X: 0.25 + x, Y: 0.5}) }
	const step = 1e-6
	kink := at(step).Sub(at(0)).Sub(at(0).Sub(at(-step))).Length() / step
	if at(0).Sub(mesh.Points[6]).Length() > 1e-12 || kink > 1e-3 {
		t.Errorf("the point %v is drawn at %v, where the slope jumps by %v", mesh.Points[6], at(0), kink)
	}
}

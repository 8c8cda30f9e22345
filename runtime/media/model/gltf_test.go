package model

import (
	"encoding/base64"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// gltfWriter writes a file whose accessors each have a buffer view of their own.
type gltfWriter struct {
	data             string
	views, accessors []string
}

// add returns the index of a new accessor. more is further members of its JSON.
func (w *gltfWriter) add(kind string, componentType, count int, data string, more ...string) int {
	index := len(w.views)
	w.views = append(w.views, fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d}`, len(w.data), len(data)))
	w.accessors = append(w.accessors, fmt.Sprintf(`{"bufferView": %d, "type": %q, "componentType": %d, "count": %d%s}`,
		index, kind, componentType, count, strings.Join(append([]string{""}, more...), ", ")))
	w.data += data
	return index
}

func (w *gltfWriter) floats(kind string, numbers ...float32) {
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	w.add(kind, 5126, len(numbers)/width, little(numbers...))
}

func (w *gltfWriter) json(body, uri string) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"},
%s,
"accessors": [%s],
"bufferViews": [%s],
"buffers": [{"byteLength": %d%s}]}`,
		body, strings.Join(w.accessors, ", "), strings.Join(w.views, ", "), len(w.data), uri)
}

func (w *gltfWriter) text(body string) string {
	encoded := base64.StdEncoding.EncodeToString([]byte(w.data))
	return w.json(body, `, "uri": "data:application/gltf-buffer;base64,`+encoded+`"`)
}

func (w *gltfWriter) binary(body string) string {
	text := w.json(body, "")
	chunks := little(uint32(len(text))) + "JSON" + text + little(uint32(len(w.data))) + "BIN\x00" + w.data
	return "glTF" + little(2, uint32(12+len(chunks))) + chunks
}

// riggedModel shows one triangle three times. In 2 seconds the first follows its parent upward, the joint of the
// second's last corner turns by a right angle, and the third grows by a morph target. A fourth is in another scene.
func riggedModel() string {
	var w gltfWriter
	const half = math.Sqrt2 / 2
	w.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 2, 0)
	w.add("VEC4", 5121, 3, "\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00")
	w.add("VEC4", 5121, 3, strings.Repeat("\xff\x00\x00\x00", 3), `"normalized": true`)
	w.floats("VEC3", 0, 0, 0, 4, 0, 0, 0, 0, 0)
	lowered := Transform{Translation: Vec3{0, -1, 0}, Rotation: Vec4{3: 1}, Scale: Vec3{1, 1, 1}}.Matrix()
	w.floats("MAT4", slices.Concat(Identity[:], lowered[:])...)
	w.floats("SCALAR", 0, 2)
	w.floats("VEC3", 0, 0, 0, 0, 6, 0)
	w.floats("VEC4", 0, 0, 0, 1, 0, 0, half, half)
	w.floats("SCALAR", 0, 1)
	return w.text(`"scene": 0, "scenes": [{"nodes": [1, 2, 3, 5]}, {"nodes": [6]}],
"nodes": [{"mesh": 0, "scale": [3, 3, 3]}, {"children": [0]}, {"mesh": 0, "skin": 0, "translation": [9, 9, 9]},
	{"children": [4]}, {"translation": [0, 1, 0]}, {"mesh": 0}, {"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2},
	"targets": [{"POSITION": 3}]}]}],
"skins": [{"joints": [3, 4], "inverseBindMatrices": 4}],
"animations": [{"samplers": [{"input": 5, "output": 6}, {"input": 5, "output": 7}, {"input": 5, "output": 8}],
	"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}},
	{"sampler": 1, "target": {"node": 4, "path": "rotation"}},
	{"sampler": 2, "target": {"node": 5, "path": "weights"}}]}]`)
}

func TestNodesSkinsAndMorphTargetsMove(t *testing.T) {
	m := mustRead(t, "a.gltf", testFiles{"a.gltf": riggedModel()})
	var got [][]Vec3
	for _, part := range m.Posed(m.Pose(0, 1)) {
		got = append(got, part.Positions)
	}
	checkNear(t, "the corners", got, [][]Vec3{
		{{0, 0, 0}, {1, 0, 0}, {-math.Sqrt2 / 2, 1 + math.Sqrt2/2, 0}},
		{{0, 0, 0}, {3, 0, 0}, {0, 2, 0}},
		{{0, 3, 0}, {3, 3, 0}, {0, 9, 0}},
	})
}

func TestKeysAreInterpolated(t *testing.T) {
	for interpolation, want := range map[Interpolation]float32{Linear: 3, Step: 2, CubicSpline: 3.1875} {
		c := Channel{Interpolation: interpolation, Times: []float32{1, 5}, Values: []float32{2, 6}}
		if interpolation == CubicSpline {
			c.Values = []float32{0, 2, 1, 0, 6, 0}
		}
		for seconds, want := range map[float32]float32{0: 2, 2: want, 9: 6} {
			got := make([]float32, 1)
			c.sample(seconds, got)
			checkNear(t, fmt.Sprint("interpolation ", interpolation, " at ", seconds), got[0], want)
		}
	}
}

// texturedModel has a strip of two triangles with sparse positions, twice by instancing, with a full material.
func texturedModel() string {
	var w gltfWriter
	w.add("VEC3", 5122, 4, little[int16](0, 0, 0, 2, 0, 0, 0, 2, 0, 7, 7, 7),
		`"sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}`)
	w.add("SCALAR", 5121, 1, "\x03")
	w.add("VEC3", 5122, 1, little[int16](2, 2, 0))
	w.floats("VEC2", 0, 1, 1, 1, 0, 0, 1, 0)
	w.floats("VEC3", 0, 0, 0, 0, 0, 5)
	return w.text(`"nodes": [{"mesh": 0,
	"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4}}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 3}, "mode": 5, "material": 0}]}],
"materials": [{"alphaMode": "MASK", "emissiveFactor": [1, 0.5, 0], "occlusionTexture": {"index": 0},
	"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
	"pbrMetallicRoughness": {"metallicFactor": 0.5, "baseColorTexture": {"index": 0, "texCoord": 1,
	"extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 1]}}}}}],
"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapT": 33648}], "images": [{"bufferView": 1}]`)
}

func TestPartsWithOneMaterialBecomeOneBatch(t *testing.T) {
	packed, err := mustRead(t, "a.gltf", testFiles{"a.gltf": texturedModel()}).Pack(Placement{ZUp: true})
	if err != nil || len(packed.Batches) != 1 || packed.Rig != nil || len(packed.Warnings) != 1 {
		t.Fatalf("it gave %v, %v", packed, err)
	}
	b := packed.Batches[0]
	checkNear(t, "the positions with u", grouped[Vec4](b.Lists[PositionList]), []Vec4{
		{0, 0, 0, 0.5}, {2, 0, 0, 2.5}, {0, 0, -2, 0.5}, {2, 0, -2, 2.5},
		{0, 5, 0, 0.5}, {2, 5, 0, 2.5}, {0, 5, -2, 0.5}, {2, 5, -2, 2.5},
	})
	checkNear(t, "the normals with v", grouped[Vec4](b.Lists[NormalList])[1:3], []Vec4{{0, 1, 0, 0}, {0, 1, 0, 1}})
	checkNear(t, "the indices", b.Lists[IndexList], []float32{0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7})
	checkNear(t, "the material", b.Material, Material{
		BaseColour: white, Metallic: 0.5, Roughness: 1, Emissive: Vec3{4, 2, 0}, AlphaMode: Mask, AlphaCutoff: 0.5,
		BaseColourTexture: &Texture{
			UVSet: 1, Wrap: [2]Wrap{Repeat, Mirror}, Transform: [2]Vec3{{2, 0, 0.5}, {0, 1, 0}},
		},
	})
	checkNear(t, "the images", packed.Images, []Image{{Data: []byte{3}}})
}

func TestGLTFFaultsAreLocated(t *testing.T) {
	for _, tt := range []struct{ old, with, want string }{
		{`"children": [4]`, `"children": [0]`, "a.gltf:4:16: error: nodes/3/children/0: node 0 has a parent already"},
		{`"children": [4]`, `"children": [3]`, "nodes/3: it is its own ancestor"},
		{`"POSITION": 0`, `"POSITION": 99`, "a.gltf:5:44: error: meshes/0/primitives/0/attributes/POSITION: there"},
		{`"POSITION": 3`, `"POSITION": 6`, "targets/0/POSITION: it has 2 elements, and there are 3 positions"},
		{`"joints": [3, 4]`, `"joints": [3]`, "nodes/2/skin: its mesh uses more joints than the 1 of its skin"},
		{`"output": 8`, `"output": 6`, "animations/0/samplers/2/output: it needs 1 numbers in each element"},
		{`"count": 3`, `"count": 4`, "accessors/0: its 4 elements reach past the 36 bytes"},
		{`"count": 3`, `"count": 99999999999`, "accessors/0/count: it must be from 0 to the limit"},
		{`"byteOffset": 0`, `"byteOffset": -1`, "bufferViews/0: it reaches past the"},
		{`"uri": "`, `"uri": "lost%20one.bin", "name": "`, `buffers/0/uri: the file "lost one.bin" is missing`},
		{`"scene": 0`, `"scene": "first"`, "a.gltf:2:1: error: scene is not of the type"},
		{`"scene": 0`, `"extensionsRequired": ["KHR_draco_mesh_compression"]`, "Weft cannot unpack KHR_draco"},
	} {
		text := strings.Replace(riggedModel(), tt.old, tt.with, 1)
		if _, err := Read("a.gltf", testFiles{"a.gltf": text}); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%s gave %v, want %q", tt.with, err, tt.want)
		}
	}
}

// Byte by byte, a fuzzer seldom gets past the JSON. This changes each number, list and object in turn.
func TestAnyOneValueMayBeWrong(t *testing.T) {
	values := regexp.MustCompile(`\b[0-9.]+\b|\[[^][]*]|\{[^{}]*}`)
	for _, text := range []string{riggedModel(), texturedModel()} {
		for start := range text {
			place := values.FindStringIndex(text[start:min(start+80, len(text))])
			if place == nil || place[0] > 0 || start == 0 || text[start-1] != ' ' && text[start-1] != '[' {
				continue
			}
			for _, value := range []string{"-1", "0", "2", "70000", "1e300", "null", "[]", "{}"} {
				changed := text[:start] + value + text[start+place[1]:]
				if m, err := Read("a.gltf", testFiles{"a.gltf": changed}); err == nil {
					checkPacked(t, m)
				}
			}
		}
	}
}

func TestMeshCountsForEachNodeThatShowsIt(t *testing.T) {
	var w gltfWriter
	w.floats("VEC3", 0, 0, 0)
	w.add("SCALAR", 5121, 6000, strings.Repeat("\x00", 6000))
	text := w.text(`"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}], "nodes": [` +
		strings.Repeat(`{"mesh": 0}, `, MaxCorners/6000) + `{"mesh": 0}]`)
	if _, err := Read("a.gltf", testFiles{"a.gltf": text}); !strings.Contains(fmt.Sprint(err), "limit of 5592405") {
		t.Errorf("it gave %v", err)
	}
}

package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/effects/validate"
)

// wantMistake checks that an effect has one finding that holds some words, or none if there are no words.
func wantMistake(t *testing.T, fields, wgsl, want string) {
	t.Helper()
	got := validate.Shaders(wantValid(t, load(fields, fileSet{"wgsl/main.wgsl": wgsl})))
	if len(got) != min(len(want), 1) || !strings.Contains(got.Error(), want) {
		t.Errorf("got:\n%v\nwant %q", got, want)
	}
}

func TestLostResults(t *testing.T) {
	const wgsl = `#include <geometry>
		struct Both { @location(0) color: vec4f, @location(1) seen: vec4f }
		@fragment fn flat() -> @location(0) vec4f { return vec4f(1); }
		@fragment fn solid() -> Both { return Both(vec4f(1), geometryTexel(vec3f(0, 1, 0), 2)); }
		@compute @workgroup_size(1) fn idle() {}`
	pass := func(entry, outputs string) string {
		return fmt.Sprintf("textures: { t: {} }, passes: [{ program: 'main', entryPoint: '%s', outputs: { %s } }]",
			entry, outputs)
	}
	for _, tt := range []struct{ name, fields, want string }{
		{"no picture", pass("flat", "color: 't'"), "error: no pass writes outputTex"},
		{"a texture as the picture", "outputTex: 't', " + pass("flat", "color: 't'"), ""},
		{"an empty texture as the picture", "outputTex: 't', " + pass("flat", "color: 'global_a'"), "no pass writes"},
		{"a texture of the chain", pass("flat", "color: 'global_a'"), ""},
		{"a compute pass that stores nothing", pass("idle", "color: 'outputTex'"), "write a storage texture"},
		{"too few colours", pass("flat", "a: 't', b: 'outputTex'"), "its shader never writes it"},
		{"geometry", pass("solid", "a: 'outputTex', b: 'outputGeo'"), ""},
		{"a texture as geometry", "outputGeo: 't', " + pass("solid", "a: 'outputTex', b: 't'"), ""},
		{"geometry that is kept", pass("solid", "a: 'outputTex', b: 't'"), "add outputGeo: 't'"},
		{"geometry with no output", pass("solid", "a: 'outputTex'"), "add geometry: 'outputGeo'"},
		{"geometry that is not made", pass("flat", "a: 'outputTex', b: 'outputGeo'"), "error: a pass names outputGeo"},
		{"an empty texture as geometry", "outputGeo: 't', " + pass("flat", "a: 'outputTex'"), "which no pass writes"},
	} {
		t.Run(tt.name, func(t *testing.T) { wantMistake(t, tt.fields, wgsl, tt.want) })
	}
}

func TestBufferLayouts(t *testing.T) {
	const writer = `struct Drop { place: vec2f, speed: vec2f, age: f32 }
		@group(0) @binding(0) var<storage, read_write> drops: array<Drop>;
		@compute @workgroup_size(1) fn fill() { drops[0].age = 1; }
		@fragment fn main() -> @location(0) vec4f { return vec4f(1); }
		`
	fields := func(second string) string {
		return `buffers: { drops: { size: 96, usage: ['storage', 'vertex'] } }, passes: [
			{ name: 'fill', program: 'main', entryPoint: 'fill', threads: [1] }, { name: 'use', program: 'main', ` +
			second + ` }, { name: 'show', program: 'main', outputs: { color: 'outputTex' } }]`
	}
	for _, tt := range []struct{ row, want string }{
		{"struct Row { place: vec2f, speed: vec2f, age: f32 }", ""},
		{"struct Row { a: vec2f, b: vec2f, c: vec2f }", ""},
		{"alias Row = f32;", ""},
		{"alias Row = u32;", ""},
		{"struct Row { place: vec2f, speed: vec2f }", `error: passes fill and use give the buffer "drops" two ` +
			"layouts: each Drop takes 24 bytes, and each Row takes 16"},
		{"struct Row { speed: vec2f, place: vec2f, age: f32 }", "place is at byte 0 and at byte 8"},
		{"struct Row { place: vec2f, speed: vec2f, age: u32 }", "byte 16 is read as f32 and as u32"},
		{"alias Row = vec4f;", "warning: passes fill and use"},
	} {
		t.Run(tt.row, func(t *testing.T) {
			wantMistake(t, fields("entryPoint: 'read', threads: [1], buffers: { rows: 'drops' }"), writer+tt.row+`
				@group(0) @binding(1) var<storage, read_write> rows: array<Row>;
				@compute @workgroup_size(1) fn read() { rows[0] = rows[1]; }`, tt.want)
		})
	}
	for inputs, want := range map[string]string{
		"@location(0) place: vec2f, @location(1) speed: vec2f, @location(2) age: f32": "",
		"@location(0) place: vec2f": "each Drop takes 24 bytes, and each instance takes 8",
	} {
		t.Run(inputs, func(t *testing.T) {
			draw := strings.Replace(fields("instances: 4, vertexBuffers: ['drops'], outputs: { color: 'outputTex' }"),
				"{ name: 'show', program: 'main', outputs: { color: 'outputTex' } }", "", 1)
			wantMistake(t, draw, writer+"@vertex fn corner("+inputs+`) -> @builtin(position) vec4f {
				return vec4f(place, 0, 1); }`, want)
		})
	}
}

package shaders

import "testing"

func TestBranchesOnUniforms(t *testing.T) {
	const top = `
@group(0) @binding(0) var<uniform> level: f32;
@group(0) @binding(1) var picture: texture_2d<f32>;
var<private> kept: f32;
fn given() -> f32 { return level; }
fn sign_of(n: f32) -> f32 { if n < 0 { return -1; } return 1; }
fn store(p: ptr<function, f32>) { *p = level; }
fn pointed_sign(p: ptr<function, f32>) -> f32 { if *p < 0 { return -1; } return 1; }
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
var x = at.x;
`
	for body, want := range map[string]bool{
		"x += select(0.0, 1.0, level > 0);":                          false,
		"if at.y > 1 { x = level; }":                                 false,
		"for (var i = 0; i < 9; i++) { x *= level; }":                false,
		"x = sign_of(textureLoad(picture, vec2i(i32(level)), 0).r);": false,
		"if level > 0 { x = 1; }":                                    true,
		"switch i32(level) { case 1: { x = 1; } default: {} }":       true,
		"loop { x += 1; continuing { break if level > 0; } }":        true,
		"var y = 0.0; while y < 9 { y += level; } x = y;":            true,
		"kept = level; if kept > 0 { x = 1; }":                       true,
		"if given() > 0 { x = 1; }":                                  true,
		"x = sign_of(level);":                                        true,
		"var y = 0.0; store(&y); if y > 0 { x = 1; }":                true,
		"var y = level; x = pointed_sign(&y);":                       true,
		"var both = array(at.x, at.y); x = both[i32(level)];":        true,
	} {
		if got := mustBuild(t, top+body+"return vec4f(x); }", Options{}).BranchesOnUniforms; got != want {
			t.Errorf("%s: got %t, want %t", body, got, want)
		}
	}
}

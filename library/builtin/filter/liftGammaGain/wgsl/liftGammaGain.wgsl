#include <regrade>

struct Uniforms {
    lift: f32,
    liftColor: vec3f,
    gamma: f32,
    gammaColor: vec3f,
    gain: f32,
    gainColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

// A tint with its lightness taken out.
fn push(tint: vec3f) -> vec3f {
    return tint - luma(tint);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let black = u.lift + 0.3 * push(u.liftColor);
    let white = u.gain * (1.0 + 0.6 * push(u.gainColor));
    let gamma = u.gamma * exp2(push(u.gammaColor));
    return regraded(pixel, pow(max(mix(black, white, fullColor(pixel)), vec3f(1e-30)), 1.0 / gamma));
}

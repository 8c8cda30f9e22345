#include <particles>

struct Uniforms {
    trail: f32,
    backdrop: f32,
    resetState: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var light: texture_2d<f32>;

// What is drawn so far is multiplied by this alpha.
@fragment
fn fade(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(select(trailKept(u.trail), 0.0, u.resetState != 0));
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    return lightOver(textureLoad(light, texel, 0).rgb, u.backdrop * textureLoad(inputTex, texel, 0));
}

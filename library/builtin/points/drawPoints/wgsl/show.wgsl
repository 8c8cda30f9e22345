#include <particles>

struct Uniforms {
    backdrop: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var light: texture_2d<f32>;

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    return lightOver(textureLoad(light, texel, 0).rgb, u.backdrop * textureLoad(inputTex, texel, 0));
}

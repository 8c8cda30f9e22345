#include <color>

struct Uniforms {
    backdrop: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var light: texture_2d<f32>;

// Light that has added up past white spills into the other channels, and counts towards alpha.
@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let sprites = textureLoad(light, texel, 0);
    let behind = u.backdrop * textureLoad(inputTex, texel, 0);
    let spill = 0.3 * max(maxChannel(sprites.rgb) - 1.0, 0.0);
    let pixel = saturate(sprites + vec4f(vec3f(spill), 0.0) + (1.0 - sprites.a) * behind);
    return vec4f(pixel.rgb, max(pixel.a, maxChannel(pixel.rgb)));
}

#include <color>
#include <strip>

struct Uniforms {
    shading: f32,
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var palette: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let lightness = luma(straightColor(pixel));
    let color = stripColor(palette, lightness).rgb * mix(1.0, lightness * (2.0 - lightness), u.shading);
    return mix(pixel, premultiply(color, pixel.a), u.amount);
}

#include <color>
#include <strip>

struct Uniforms {
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var table: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let mapped = stripColor(table, luma(straightColor(pixel)));
    return mix(pixel, vec4f(mapped.rgb * pixel.a + pixel.rgb * (1.0 - mapped.a), pixel.a), u.amount);
}

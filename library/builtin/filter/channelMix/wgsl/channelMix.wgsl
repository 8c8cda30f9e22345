#include <regrade>

struct Uniforms {
    red: vec3f,
    green: vec3f,
    blue: vec3f,
    monochrome: i32,
    grey: vec3f,
    offset: vec3f,
    keepGreys: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

fn shares(row: vec3f) -> vec3f {
    let chosen = select(row, u.grey, u.monochrome != 0);
    return chosen + select(0.0, (1.0 - chosen.r - chosen.g - chosen.b) / 3.0, u.keepGreys != 0);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    return regraded(pixel, fullColor(pixel) * mat3x3f(shares(u.red), shares(u.green), shares(u.blue)) + u.offset);
}

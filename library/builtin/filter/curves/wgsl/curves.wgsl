#include <regrade>
#include <strip>

@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var table: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let rgb = fullColor(pixel);
    let curved = vec3f(stripColor(table, rgb.r).r, stripColor(table, rgb.g).g, stripColor(table, rgb.b).b);
    // What is brighter than white is scaled as white is.
    return withFullColor(pixel, curved * max(rgb, vec3f(1.0)));
}

// Weft's shared code comes in angle brackets, and files of your own in quotes: #include "shapes.wgsl"
#include <color>

// Members get their values by name, from the definition's globals.
struct Uniforms {
    amount: f32,
    relief: f32,
}

@group(0) @binding(0) var inputTex: texture_2d<f32>;
// A buffer of this name holds four floats for each pixel, row by row, and becomes the pass's output.
@group(0) @binding(1) var<storage, read_write> output_buffer: array<f32>;
@group(0) @binding(2) var<uniform> u: Uniforms;

// The 64 threads of a workgroup share this memory.
var<workgroup> lightness: array<f32, 64>;
var<workgroup> sorted: array<vec4f, 64>;

@compute @workgroup_size(8, 8, 1)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) seat: u32) {
    let size = textureDimensions(inputTex);
    let pixel = textureLoad(inputTex, min(id.xy, size - 1u), 0);
    let own = luma(pixel.rgb);
    lightness[seat] = own;

    // Every thread must reach a barrier, so those beyond the picture's edge cannot leave yet.
    workgroupBarrier();

    // Unlike a fragment shader, a thread can choose where it writes.
    var rank = 0u;
    for (var other = 0u; other < 64u; other++) {
        rank += u32(lightness[other] < own || (lightness[other] == own && other < seat));
    }
    sorted[rank] = pixel;
    workgroupBarrier();

    if all(id.xy < size) {
        let shade = 1.0 + u.relief * (f32(seat) / 63.0 - 0.6);
        let tiled = premultiply(saturate(straightColor(sorted[seat]) * shade), sorted[seat].a);
        let color = mix(pixel, tiled, u.amount);
        for (var channel = 0u; channel < 4u; channel++) {
            output_buffer[4u * (id.y * size.x + id.x) + channel] = color[channel];
        }
    }
}

#include <picture>
#include <warp>
#include "shake.wgsl"

struct Uniforms { resolution: vec2f, motion: i32, zoom: f32, edges: i32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var path: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let shake = corrected(textureLoad(path, vec2i(SHAKE, 0), 0), u.motion);
    let point = shaken(pixelToPoint(position.xy, u.resolution) / u.zoom, shake);
    return sampleWarped(inputTex, linearSampler, pointToUV(point, u.resolution), u.edges);
}

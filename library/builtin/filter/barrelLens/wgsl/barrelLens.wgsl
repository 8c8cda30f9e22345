#include <picture>
#include <warp>

struct Uniforms {
    resolution: vec2f,
    amount: f32,
    fit: i32,
    zoom: f32,
    edges: i32,
    centerX: f32,
    centerY: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

// How much further from the centre the source lies than the pixel, at a radius that is 1 in the corners.
// The barrel and the pincushion are inverse functions, and neither ever folds the picture over.
fn spread(radius: f32) -> f32 {
    let x = 2.5 * sqrt(abs(u.amount)) * radius;
    let exact = select(asinh(x), sinh(min(x, 12.0)), u.amount > 0.0) / max(x, 0.1);
    return select(exact, 1.0 + sign(u.amount) * x * x / 6.0, x < 0.1);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let center = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let corner = length(placeToPoint(vec2f(1.0), u.resolution));
    // A barrel first runs out of picture at the corners, and a pincushion at the nearest edges.
    let fit = select(1.0, spread(select(0.5 / corner, 1.0, u.amount > 0.0)), u.fit != 0);
    let point = (pixelToPoint(position.xy, u.resolution) - center) / nonZero(u.zoom);
    let source = center + point * spread(length(point) / corner) / fit;
    return sampleWarped(inputTex, inputSampler, pointToUV(source, u.resolution), u.edges);
}

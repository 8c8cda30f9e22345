#include <picture>
#include <warp>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    amount: f32,
    size: f32,
    focus: f32,
    edges: i32,
    centerX: f32,
    centerY: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let center = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let point = pixelToPoint(position.xy, u.resolution) - center;
    let reach = 4.0 * dot(point, point) / (u.size * u.size);
    let near = saturate(1.0 - reach);
    let share = near * near / (1.0 + 16.0 * u.focus * u.focus * reach);
    let source = center + rotate(point, -radians(u.amount) * share * cos(TAU * u.speed * u.time));
    return sampleWarped(inputTex, inputSampler, pointToUV(source, u.resolution), u.edges);
}

#include <edges>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    segments: f32,
    angle: f32,
    centerX: f32,
    centerY: f32,
    twist: f32,
    zoom: f32,
    sourceAngle: f32,
    speed: f32,
    edges: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let radius = length(point);

    // Angles are in turns. One mirror stands upright, so that left and right match.
    let around = turnsOf(point) - 0.25 - (u.angle + 2.0 * radius * u.twist) / 360.0;
    let folded = zigzag(2.0 * u.segments * around) / (2.0 * u.segments);
    let source = radius / u.zoom * heading(TAU * (0.25 + folded + u.sourceAngle / 360.0 + u.speed * u.time));
    return sampleBeyond(inputTex, inputSampler, pointToUV(source, u.resolution), u.edges);
}

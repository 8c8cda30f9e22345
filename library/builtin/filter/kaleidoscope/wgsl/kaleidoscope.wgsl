#include <footprint>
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
    let ray = heading(TAU * (0.25 + folded + u.sourceAngle / 360.0 + u.speed * u.time)) / nonZero(u.zoom);

    // What a step of one pixel outward and one sideways cover of the input. Differences between
    // neighbours would cancel across a mirror, so they are worked out.
    let sideways = vec2f(-ray.y, ray.x);
    let shear = 2.0 * radius * radians(u.twist) * sign(fract(u.segments * around) - 0.5);
    let outward = ray + shear * sideways;
    let uv = pointToUV(radius * ray, u.resolution);
    return sampleFootprint(inputTex, inputSampler, uv, outward / u.resolution, sideways / u.resolution, u.edges);
}

#include <color>
#include <picture>
#include <streak>

struct Uniforms {
    resolution: vec2f,
    zoom: f32,
    spin: f32,
    centerX: f32,
    centerY: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

fn travel(t: f32) -> mat3x2f {
    let center = 0.5 * (vec2f(u.centerX, u.centerY) + 1.0) * u.resolution;
    let turn = exp2(t * u.zoom) * heading(t * radians(u.spin));
    return mat3x2f(turn, vec2f(-turn.y, turn.x), center - complexProduct(center, turn));
}

@fragment
fn toLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pixelToLinear(textureLoad(source, vec2i(position.xy), 0));
}

@fragment
fn widest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, STREAK_GAPS.x);
}

@fragment
fn wide(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, STREAK_GAPS.y);
}

@fragment
fn close(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, STREAK_GAPS.z);
}

@fragment
fn closest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return linearToPixel(streakMean(source, linearSampler, position.xy, STREAK_GAPS.w));
}

#include <color>
#include <picture>
#include <streak>

struct Uniforms {
    resolution: vec2f,
    distance: f32,
    angle: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

fn motion() -> Streak {
    return Streak(0.01 * u.distance * shorterSide(u.resolution) * heading(radians(u.angle)), vec2f(0.0), 0.0, 0.0);
}

@fragment
fn toLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pixelToLinear(textureLoad(source, vec2i(position.xy), 0));
}

@fragment
fn widest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.x);
}

@fragment
fn wide(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.y);
}

@fragment
fn close(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.z);
}

@fragment
fn closest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return linearToPixel(streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.w));
}

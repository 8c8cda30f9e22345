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

fn motion() -> Streak {
    return Streak(vec2f(0.0), 0.5 * (vec2f(u.centerX, u.centerY) + 1.0) * u.resolution, u.zoom, radians(u.spin));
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

#include <slopes>
#include "../../../common/wgsl/soften.wgsl"

struct Uniforms {
    resolution: vec2f,
    channel: i32,
    depth: f32,
    smoothing: f32,
    flipY: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var soft: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

// The standard deviation of the blur, in pixels.
fn softening() -> f32 {
    return 0.01 * u.smoothing * shorterSide(u.resolution);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let slopes = slopesAt(soft, linearSampler, position.xy, softening());
    let normal = reliefNormal(slopes, u.channel, 0.01 * u.depth * shorterSide(u.resolution));
    return vec4f(0.5 + 0.5 * normal * vec3f(1.0, select(1.0, -1.0, u.flipY != 0), 1.0), 1.0);
}

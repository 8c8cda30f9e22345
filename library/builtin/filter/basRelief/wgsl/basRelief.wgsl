#include <slopes>
#include "../../../common/wgsl/soften.wgsl"

struct Uniforms {
    resolution: vec2f,
    channel: i32,
    depth: f32,
    smoothing: f32,
    angle: f32,
    strength: f32,
    keepColor: f32,
    color: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var soft: texture_2d<f32>;
@group(0) @binding(4) var linearSampler: sampler;

// The standard deviation of the blur, in pixels.
fn softening() -> f32 {
    return 0.01 * u.smoothing * shorterSide(u.resolution);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let slopes = slopesAt(soft, linearSampler, position.xy, softening());
    let normal = reliefNormal(slopes, u.channel, 0.01 * u.depth * shorterSide(u.resolution));
    let facing = u.strength * dot(normal.xy, heading(radians(u.angle)));
    let base = mix(premultiply(u.color, pixel.a), pixel, u.keepColor);
    return mix(base, premultiply(vec3f(step(0.0, facing)), pixel.a), abs(facing));
}

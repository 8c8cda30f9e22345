#include <picture>
#include <solidnoise>
#include <volume>

struct Uniforms {
    time: f32,
    volumeSize: f32,
    twist: f32,
    amount: f32,
    scale: f32,
    seed: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var volume: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = atlasToPoint(position.xy, u.volumeSize);
    let noise = solidNoise(point * (0.7 * u.scale) + vec3f(0.33, 0.19, 0.41), u.seed, heading(TAU * u.speed * u.time));
    let bent = point + 0.3 * u.amount * noise.xyz;
    let level = rotate(bent.xz, 0.5 * radians(u.twist) * bent.y);
    return sampleVolume(volume, linearSampler, vec3f(level.x, bent.y, level.y));
}

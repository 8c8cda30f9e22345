#include <picture>
#include <solidnoise>
#include <volume>

struct Uniforms {
    time: f32,
    volumeSize: f32,
    style: i32,
    scale: f32,
    octaves: i32,
    roughness: f32,
    seed: i32,
    fill: f32,
    gather: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const BILLOWS = 1;
const VEINS = 2;

fn styled(noise: f32, octave: i32) -> f32 {
    let folded = sqrt(noise * noise + 0.004);
    if u.style == BILLOWS {
        return 1.5 * folded - 0.45;
    }
    return select(noise, 0.25 - 1.6 * folded, u.style == VEINS && octave == 0);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = atlasToPoint(position.xy, u.volumeSize);
    let clock = heading(TAU * u.speed * u.time);
    var place = point * (0.7 * u.scale) + vec3f(0.21, 0.47, 0.13);
    var weight = 1.0;
    var sum = 0.0;
    for (var i = 0; i < u.octaves; i++) {
        sum += weight * styled(solidNoise(place, 8 * u.seed + i, clock).w, i);
        place = finerPoint(place);
        weight *= u.roughness;
    }
    let radius = length(point);
    let ball = 0.75 * u.gather * u.gather * (0.7 - radius) - min(4.0 * u.gather, 1.0) * 0.6 * smoothstep(0.75, 1.15, radius);
    return plainVoxel(saturate(0.5 + 0.35 * sum + 0.6 * (u.fill - 0.5) + 1.3 * ball));
}

#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    lowColor: vec3f,
    roughness: f32,
    highColor: vec3f,
    warp: f32,
    contrast: f32,
    speed: f32,
    octaves: i32,
    seed: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const CLOUDS = 0;
const BILLOWS = 1;

// One layer in the chosen style, with about the deviation of plain noise. Ridges stand on a dark ground.
fn styled(noise: f32) -> f32 {
    if STYLE == CLOUDS {
        return noise;
    }
    if STYLE == BILLOWS {
        return 1.7 * (abs(noise) - 0.41);
    }
    return 2.6 / (1.0 + 3.0 * abs(noise)) - 1.55;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let clock = heading(TAU * u.speed * u.time);
    var point = pixelToPoint(position.xy, u.resolution);
    point += 0.4 * u.warp / u.scale * octaveNoise(firstOctave(0.7 * u.scale, -1 - u.seed, clock), point);

    var octave = firstOctave(u.scale, u.seed, clock);
    var sum = 0.0;
    var variance = 0.0;
    for (var i = 0; i < u.octaves; i++) {
        sum += visibleWeight(octave, u.resolution) * styled(octaveNoise(octave, point).x);
        variance += octave.weight * octave.weight;
        octave = nextOctave(octave, i, u.roughness, clock);
    }

    // Dividing by the deviation keeps the contrast at any roughness, and the curve nears both
    // colours without ever clipping to a flat patch.
    let level = u.contrast * sum * inverseSqrt(max(variance, 1.0));
    return vec4f(mix(u.lowColor, u.highColor, 0.5 + 0.5 * level * inverseSqrt(1.0 + level * level)), 1.0);
}

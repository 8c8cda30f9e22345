#include <color>
#include <noise>
#include <particles>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    pace: f32,
    scale: f32,
    octaves: i32,
    gather: f32,
    inertia: f32,
    contours: f32,
    seed: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;
@group(0) @binding(2) var velTex: texture_2d<f32>;
@group(0) @binding(3) var inputTex: texture_2d<f32>;
@group(0) @binding(4) var linearSampler: sampler;

// The currents at opposite edges do not match, so particles pile up where they wrap. This keeps that out of sight.
const MARGIN = 0.04;

// The slope of fractal noise. Moving across it swirls without crowding, and moving down it crowds.
fn noiseSlope(point: vec2f) -> vec2f {
    let clock = heading(TAU * u.speed * u.time);
    var octave = firstOctave(u.scale, u.seed, clock);
    var slope = vec2f(0.0);
    for (var i = 0; i < u.octaves; i++) {
        let nudge = vec2f(0.02 / length(octave.frame), 0.0);
        let ahead = vec2f(octaveNoise(octave, point + nudge).x, octaveNoise(octave, point + nudge.yx).x);
        slope += octave.weight * (ahead - octaveNoise(octave, point).x) / 0.04;
        octave = nextOctave(octave, i, 0.55, clock);
    }
    return slope;
}

fn lightAt(uv: vec2f) -> f32 {
    return luma(textureSampleLevel(inputTex, linearSampler, uv, 0.0).rgb);
}

// The slope of the input's lightness, of length 1 wherever it is clear.
fn pictureSlope(uv: vec2f) -> vec2f {
    let nudge = vec3f(0.01 / pictureExtent(u.resolution), 0.0);
    let slope = vec2f(lightAt(uv + nudge.xz) - lightAt(uv - nudge.xz), lightAt(uv + nudge.zy) - lightAt(uv - nudge.zy));
    return slope / (length(slope) + 0.004);
}

@fragment
fn main(@builtin(position) position: vec4f) -> Motion {
    let particle = vec2i(position.xy);
    let xyz = textureLoad(xyzTex, particle, 0);
    let vel = textureLoad(velTex, particle, 0);
    var slope = noiseSlope(particlePoint(xyz, u.resolution));
    if u.contours > 0.0 {
        slope = mix(slope, pictureSlope(xyz.xy), u.contours);
    }
    let current = 0.01 * u.pace * (1.0 + 0.5 * vel.w) * rotate(slope, 0.25 * TAU * (1.0 - 0.6 * u.gather));
    return movedAround(xyz, vel, mix(current, vel.xy * pictureExtent(u.resolution), u.inertia), MARGIN, u.resolution);
}

// Works out each band's level, in red, and lets its peak fall, in green.
#include <audio>
#include <color>
#include <picture>

struct Uniforms {
    time: f32,
    deltaTime: f32,
    frame: i32,
    audioSpectrum: array<vec4f, 32>,
    bands: f32,
    gain: f32,
    bass: f32,
    fall: f32,
    idle: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var levels: texture_2d<f32>;

// Where a border between bands lies among the 128 bins.
fn border(index: f32) -> f32 {
    let share = min(index / u.bands, 1.0);
    return mix(128.0 * share, pow(129.0, share) - 1.0, u.bass);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let band = floor(position.x);
    let first = min(i32(border(band) + 0.5), 127);
    let last = max(i32(border(band + 1.0) + 0.5) - 1, first);
    var inBand = vec4f(0.0);
    var anywhere = vec4f(0.0);
    for (var i = 0; i < 32; i++) {
        let bins = 4 * i + vec4i(0, 1, 2, 3);
        inBand = max(inBand, select(vec4f(0.0), u.audioSpectrum[i], bins == clamp(bins, vec4i(first), vec4i(last))));
        anywhere = max(anywhere, u.audioSpectrum[i]);
    }
    let heard = max(maxChannel(inBand.xyz), inBand.w);
    let loudest = max(maxChannel(anywhere.xyz), anywhere.w);
    let along = position.x / u.bands;
    let rest = u.idle * saturate(1.0 - 12.0 * u.gain * loudest) * (1.0 - 0.5 * along) * (0.75 + 0.55 * idleWave(0.7 * along, u.speed * u.time));
    let level = saturate(u.gain * heard + rest);
    let peak = textureLoad(levels, vec2i(position.xy), 0).y - u.deltaTime / max(0.01 * u.fall, 1e-6);
    return vec4f(level, max(level, select(peak, 0.0, u.frame == 0)), 0.0, 0.0);
}

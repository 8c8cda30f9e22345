// Places each node of the trace in picture space. Blue is its height above its resting place.
#include <audio>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    audioWaveform: array<vec4f, 32>,
    shape: i32,
    gain: f32,
    size: f32,
    idle: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const RING = 1;
const NODES = 256.0;

fn signal(along: f32) -> f32 {
    var swing = 0.0;
    var total = 0.0;
    for (var i = 0; i < 32; i++) {
        swing += dot(abs(u.audioWaveform[i] - 0.5), vec4f(1.0 / 64.0));
        total += dot(u.audioWaveform[i], vec4f(1.0));
    }
    // With no input every sample is 0, which is not the bottom of a wave.
    let gain = select(0.0, u.gain, total > 0.0);
    let place = along * 127.0;
    let at = clamp(i32(place) + vec4i(-1, 0, 1, 2), vec4i(0), vec4i(127));
    let samples = vec4f(sampleAt(at.x), sampleAt(at.y), sampleAt(at.z), sampleAt(at.w));
    let t = fract(place);
    let catmullRom = 0.5 * vec4f(t * (t * (2.0 - t) - 1.0), 2.0 + t * t * (3.0 * t - 5.0), t * (1.0 + t * (4.0 - 3.0 * t)), t * t * (t - 1.0));
    let rest = u.idle * saturate(1.0 - 30.0 * gain * swing) * sin(0.5 * TAU * along) * idleWave(along, u.speed * u.time);
    return clamp(gain * (2.0 * dot(samples, catmullRom) - 1.0) + rest, -1.0, 1.0);
}

fn sampleAt(index: i32) -> f32 {
    return u.audioWaveform[index >> 2u][index & 3];
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let along = floor(position.x) / (NODES - 1.0);
    let level = signal(along);
    if u.shape == RING {
        // The ends are drawn in to meet each other.
        let height = 0.22 * u.size * level * smoothstep(0.0, 0.06, min(along, 1.0 - along));
        return vec4f((0.5 * u.size + height) * heading(TAU * (0.75 - along)), height, 0.0);
    }
    let height = 0.5 * u.size * level;
    return vec4f(placeToPoint(vec2f(2.0 * along - 1.0), u.resolution).x, height, height, 0.0);
}

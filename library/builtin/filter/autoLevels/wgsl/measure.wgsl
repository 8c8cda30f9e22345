#include <color>

const LEVELS = 256u;
const GRID = 192u; // the picture is looked at in this many places each way, whatever its size

const COLOR = 1;
const EQUALIZE = 2;

// No range of tones is stretched more than this, or a flat picture would become noise.
const MOST_GAIN = 16.0;

struct Uniforms { mode: i32, clip: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
// A histogram for each channel, weighted by opacity. The two names are one buffer.
@group(0) @binding(2) var<storage, read_write> tally: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read> counts: array<u32>;
// For each channel, what each level becomes. It may lie outside 0..1.
@group(0) @binding(4) var<storage, read_write> curves: array<f32>;

@compute @workgroup_size(8, 8)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let pixel = textureLoad(inputTex, (2u * id.xy + 1u) * textureDimensions(inputTex) / (2u * GRID), 0);
    let level = vec3u(straightColor(pixel) * 255.0 + 0.5);
    for (var channel = 0u; channel < 3u; channel++) {
        atomicAdd(&tally[channel * LEVELS + level[channel]], u32(saturate(pixel.a) * 255.0 + 0.5));
    }
}

fn countAt(channel: u32, level: u32) -> f32 {
    if u.mode == COLOR {
        return f32(counts[channel * LEVELS + level]);
    }
    return f32(counts[level] + counts[LEVELS + level] + counts[2u * LEVELS + level]);
}

@compute @workgroup_size(3)
fn fit(@builtin(local_invocation_index) channel: u32) {
    var total = 0.0;
    for (var level = 0u; level < LEVELS; level++) {
        total += countAt(channel, level);
    }
    // The darkest and the lightest level that is not clipped.
    var ends = vec2f(255.0, 0.0);
    var below = 0.0;
    for (var level = 0u; level < LEVELS; level++) {
        let here = countAt(channel, level);
        if here > 0.0 && min(below + here, total - below) > 0.01 * u.clip * total {
            ends = vec2f(min(ends.x, f32(level)), f32(level));
        }
        curves[channel * LEVELS + level] = select(f32(level) / 255.0, (below + 0.5 * here) / total, total > 0.0);
        below += here;
    }
    if u.mode == EQUALIZE {
        return;
    }
    // The one level that stays as it is. If the gain is limited, that keeps a flat picture unchanged.
    let span = max(ends.y - ends.x, 0.0);
    let pivot = 255.0 * ends.x / max(255.0 - span, 1.0);
    let gain = select(min(255.0 / span, MOST_GAIN), 1.0, span == 0.0);
    for (var level = 0u; level < LEVELS; level++) {
        curves[channel * LEVELS + level] = (pivot + gain * (f32(level) - pivot)) / 255.0;
    }
}

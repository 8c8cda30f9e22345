// The passes of `heldFlow` in flow.js. One frame cannot tell a repeat from a picture that has stopped. So these passes
// measure how long the recent runs of repeats were, and keep the movement for no longer than that.
#include <rows>

struct Uniforms { frame: i32, elapsed: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var<uniform> targetSize: vec2f;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var cadence: texture_2d<f32>;
@group(0) @binding(4) var held: texture_2d<f32>;

// A smaller change of lightness is only rounding.
const LEAST_CHANGE = 0.002;
// In seconds. A longer run of repeats is a pause, because footage has at least eight frames in a second.
const LONGEST_RUN = 0.125;
// In seconds. The length of a run is forgotten if no other run is as long for this time.
const MEMORY = 2.0;

// This is the one texel of the texture `cadence`. Each field counts frames.
struct Cadence {
    frame: f32,    // the frame that was counted last
    repeats: f32,  // the repeats since the picture last changed
    expected: f32, // the longest of the recent runs of repeats
    age: f32,      // how long ago that run ended
}

fn storedCadence() -> Cadence {
    let texel = textureLoad(cadence, vec2i(0), 0);
    return Cadence(texel.x, texel.y, texel.z, texel.w);
}

// The greatest difference between red and green in the part of `source` that a texel of the target covers.
fn greatestChange(position: vec2f) -> f32 {
    let cell = vec2f(textureDimensions(source)) / targetSize;
    let first = floor(floor(position) * cell);
    let last = ceil(ceil(position) * cell) - 1.0;
    var greatest = 0.0;
    for (var tap = first; tap.y <= last.y; tap = nextInRows(tap, first, last)) {
        let pair = textureLoad(source, min(vec2u(tap), textureDimensions(source) - 1u), 0);
        greatest = max(greatest, abs(pair.r - pair.g));
    }
    return greatest;
}

@fragment
fn findChanges(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(greatestChange(position.xy), 0.0, 0.0, 0.0);
}

@fragment
fn countRepeats(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if u.frame == 0 {
        return vec4f(0.0);
    }
    var c = storedCadence();
    // A frame that is drawn again, after an edit, must not be counted twice.
    if c.frame != f32(u.frame) {
        c.age += 1.0;
        if c.age * u.elapsed > MEMORY {
            c.expected = 0.0;
        }
        if greatestChange(position.xy) < LEAST_CHANGE {
            c.repeats += 1.0;
        } else {
            if c.repeats >= c.expected && c.repeats * u.elapsed < LONGEST_RUN {
                c.expected = c.repeats;
                c.age = 0.0;
            }
            c.repeats = 0.0;
        }
    }
    return vec4f(f32(u.frame), c.repeats, c.expected, c.age);
}

@fragment
fn hold(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let c = storedCadence();
    let isRepeat = c.repeats > 0.0 && c.repeats <= c.expected;
    return select(textureLoad(source, vec2i(position.xy), 0), textureLoad(held, vec2i(position.xy), 0), isRepeat);
}

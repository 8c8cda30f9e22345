// An even blur along a path, whose cost does not depend on its length. Each of four passes fills the
// gaps between the five taps of the one before, which makes 625 taps out of 20.
#include <picture>

// The gap between the taps of each pass. The widest comes first, so that the others smooth what it
// finds beyond the edges.
const STREAK_GAPS = 1.0 / vec4f(5.0, 25.0, 125.0, 625.0);

// How the picture moves while the shutter is open: either along a line, or about a centre. In pixels.
struct Streak {
    shift: vec2f,
    center: vec2f,
    zoom: f32, // in doublings
    spin: f32, // in radians
}

// The pixel that passes a position at a time t, from -0.5 to 0.5.
fn streakTap(picture: texture_2d<f32>, linear: sampler, position: vec2f, streak: Streak, t: f32) -> vec4f {
    let turned = complexProduct(position - streak.center, exp2(t * streak.zoom) * heading(t * streak.spin));
    let uv = (streak.center + turned + t * streak.shift) / vec2f(textureDimensions(picture));
    return textureSampleLevel(picture, linear, uv, 0.0);
}

// One pass of the blur: the mean of five taps that are `gap` apart.
fn streakMean(picture: texture_2d<f32>, linear: sampler, position: vec2f, streak: Streak, gap: f32) -> vec4f {
    return 0.2 * (textureLoad(picture, vec2i(position), 0)
        + streakTap(picture, linear, position, streak, -gap) + streakTap(picture, linear, position, streak, gap)
        + streakTap(picture, linear, position, streak, -2.0 * gap)
        + streakTap(picture, linear, position, streak, 2.0 * gap));
}

// Tabulates the ramp from its start to its end.
#include <color>
#include <oklab>
#include <stops>
#include <strip>

struct Uniforms {
    startColor: vec3f,
    startOpacity: f32,
    middleColor: vec3f,
    midpoint: f32,
    endColor: vec3f,
    endOpacity: f32,
    useMiddle: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var gradient: texture_2d<f32>;

// A curve through three values, at t of 0, 0.5 and 1. It has no corner, which would show as a bright
// line, and its slope in the middle is the harmonic mean of the two halves', so it never overshoots.
fn through(start: vec3f, middle: vec3f, end: vec3f, t: f32) -> vec3f {
    let before = middle - start;
    let after = end - middle;
    let slope = select(vec3f(0.0), 2.0 * before * after / (before + after), before * after > vec3f(0.0));
    let chord = select(after, before, t < 0.5);
    let x = 2.0 * t - 1.0;
    return middle + x * mix(chord, slope, (1.0 - abs(x)) * (1.0 - abs(x)));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let along = stripValue(position.xy);
    if hasStops(gradient) {
        return gradientAt(gradient, along);
    }
    // A smooth bias that puts 0.5 at the midpoint.
    let t = along / mix(u.midpoint / (1.0 - u.midpoint), 1.0, along);
    let start = srgbToCones(u.startColor);
    let end = srgbToCones(u.endColor);
    let middle = select(0.5 * (start + end), srgbToCones(u.middleColor), u.useMiddle != 0);
    return premultiply(conesToSrgb(through(start, middle, end, t)), mix(u.startOpacity, u.endOpacity, t));
}

// Tabulates what each value of each channel becomes.
#include <spline>
#include <stops>
#include <strip>

struct Uniforms {
    blacks: f32,
    shadows: f32,
    midtones: f32,
    highlights: f32,
    whites: f32,
    blacksShift: vec3f,
    shadowsShift: vec3f,
    midtonesShift: vec3f,
    highlightsShift: vec3f,
    whitesShift: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var master: texture_2d<f32>;
@group(0) @binding(2) var red: texture_2d<f32>;
@group(0) @binding(3) var green: texture_2d<f32>;
@group(0) @binding(4) var blue: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let tones = array(vec3f(u.blacks), vec3f(u.shadows), vec3f(u.midtones), vec3f(u.highlights), vec3f(u.whites));
    let channels = array(u.blacksShift, 0.25 + u.shadowsShift, 0.5 + u.midtonesShift, 0.75 + u.highlightsShift, 1.0 + u.whitesShift);
    let shifted = throughKnots(channels, 5, throughKnots(tones, 5, stripValue(position.xy)).r);
    let toned = vec3f(curveAt(master, shifted.r), curveAt(master, shifted.g), curveAt(master, shifted.b));
    return vec4f(saturate(vec3f(curveAt(red, toned.r), curveAt(green, toned.g), curveAt(blue, toned.b))), 1.0);
}

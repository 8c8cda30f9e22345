// Tabulates what each value of each channel becomes.
#include <spline>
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

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let master = array(vec3f(u.blacks), vec3f(u.shadows), vec3f(u.midtones), vec3f(u.highlights), vec3f(u.whites));
    let channels = array(u.blacksShift, 0.25 + u.shadowsShift, 0.5 + u.midtonesShift, 0.75 + u.highlightsShift, 1.0 + u.whitesShift);
    return vec4f(saturate(throughKnots(channels, 5, throughKnots(master, 5, stripValue(position.xy)).r)), 1.0);
}

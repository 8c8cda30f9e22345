// Tabulates the ramp from its start to its end.
#include <color>
#include <oklab>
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

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // A smooth bias that puts 0.5 at the midpoint, and a parabola through the three colours: a
    // corner in either would show as a bright line.
    let along = stripValue(position.xy);
    let t = along / mix(u.midpoint / (1.0 - u.midpoint), 1.0, along);
    let start = srgbToCones(u.startColor);
    let end = srgbToCones(u.endColor);
    let bulge = select(vec3f(0.0), srgbToCones(u.middleColor) - 0.5 * (start + end), u.useMiddle != 0);
    let color = conesToSrgb(mix(start, end, t) + 4.0 * t * (1.0 - t) * bulge);
    return premultiply(color, mix(u.startOpacity, u.endOpacity, t));
}

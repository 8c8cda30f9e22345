// Tabulates the colour for each lightness.
#include <oklab>
#include <spline>
#include <stops>
#include <strip>

struct Uniforms {
    stops: i32,
    color1: vec3f,
    color2: vec3f,
    color3: vec3f,
    color4: vec3f,
    color5: vec3f,
    midpoint: f32,
    reverse: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var gradient: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let lightness = stripValue(position.xy);
    if hasStops(gradient) {
        return gradientAt(gradient, select(lightness, 1.0 - lightness, u.reverse != 0));
    }
    let t = lightness / mix(u.midpoint / (1.0 - u.midpoint), 1.0, lightness);

    // The ends always count, and the colours between them stay symmetrical.
    let second = select(select(u.color5, u.color3, u.stops == 3), u.color2, u.stops > 3);
    let third = select(select(u.color5, u.color4, u.stops == 4), u.color3, u.stops == 5);
    let fourth = select(u.color5, u.color4, u.stops == 5);
    let knots = array(srgbToCones(u.color1), srgbToCones(second), srgbToCones(third), srgbToCones(fourth), srgbToCones(u.color5));
    return vec4f(conesToSrgb(throughKnots(knots, clamp(u.stops, 2, 5), select(t, 1.0 - t, u.reverse != 0))), 1.0);
}

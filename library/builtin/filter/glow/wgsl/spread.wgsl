// Blurs the highlights at three scales, whose sum has the sharp peak and long tail of real glare.
#include <color>
#include <gaussian>
#include <picture>

struct Uniforms {
    radius: f32,
    tint: vec3f,
    intensity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var tight: texture_2d<f32>;
@group(0) @binding(3) var medium: texture_2d<f32>;
@group(0) @binding(4) var wide: texture_2d<f32>;

const TIGHT = 0.1;
const MEDIUM = 0.33;
const WIDE = 1.0;

// In texels, for a fraction of the radius. The floor keeps the small texture's grid from showing.
fn sigma(blurred: texture_2d<f32>, fraction: f32) -> f32 {
    return max(0.01 * u.radius * fraction * shorterSide(vec2f(textureDimensions(blurred))), 0.7);
}

@fragment
fn tightAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(source, TIGHT));
}

@fragment
fn tightUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(source, TIGHT)));
}

@fragment
fn mediumAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(source, MEDIUM));
}

@fragment
fn mediumUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(source, MEDIUM)));
}

@fragment
fn wideAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(source, WIDE));
}

@fragment
fn wideUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(source, WIDE)));
}

@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = 0.5 * widenColumns(tight, position.xy, sigma(tight, TIGHT))
        + 0.3 * widenColumns(medium, position.xy, sigma(medium, MEDIUM))
        + 0.2 * widenColumns(wide, position.xy, sigma(wide, WIDE));
    // The curve stays below 1, so that no amount of light clips.
    return vec4f(1.0 - exp(-u.intensity * srgbToLinear(u.tint) * light.rgb), 1.0);
}

// Adds the blurs of three scales, whose sum has the sharp peak and long tail of real glare.
#include <color>
#include <gaussian>
#include "scales.wgsl"

struct Uniforms {
    radius: f32,
    tint: vec3f,
    intensity: f32,
    tightScale: f32,
    mediumScale: f32,
    wideScale: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var tight: texture_2d<f32>;
@group(0) @binding(2) var medium: texture_2d<f32>;
@group(0) @binding(3) var wide: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = 0.5 * widenColumns(tight, position.xy, sigma(tight, u.radius, u.tightScale))
        + 0.3 * widenColumns(medium, position.xy, sigma(medium, u.radius, u.mediumScale))
        + 0.2 * widenColumns(wide, position.xy, sigma(wide, u.radius, u.wideScale));
    // The curve stays below 1, so that no amount of light clips.
    return vec4f(1.0 - exp(-u.intensity * srgbToLinear(u.tint) * light.rgb), 1.0);
}

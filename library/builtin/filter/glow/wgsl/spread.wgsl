// One half of a blur of the highlights. Each pass gives the scale, and the direction.
#include <gaussian>
#include "scales.wgsl"

struct Uniforms {
    radius: f32,
    glowScale: f32,
    glowUpward: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let width = sigma(source, u.radius, u.glowScale);
    if (u.glowUpward == 1) {
        return blurUpward(source, position.xy, vec2f(width));
    }
    return blurAcross(source, position.xy, width);
}

#include <picture>

struct Uniforms { resolution: vec2f, style: i32, range: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var flow: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

const VECTORS = 0;
const HUES = 1;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let movement = textureSampleLevel(flow, linearSampler, position.xy / u.resolution, 0.0).xy / u.range;
    let speed = length(movement);
    if u.style == VECTORS {
        return vec4f(0.5 + 0.5 * movement / max(max(abs(movement.x), abs(movement.y)), 1.0), 0.5, 1.0);
    }
    let hue = saturate(0.5 + 0.6 * cos(TAU * (turnsOf(movement) - vec3f(0.0, 1.0, 2.0) / 3.0)));
    return vec4f(saturate(speed) * select(vec3f(1.0), hue, u.style == HUES), 1.0);
}

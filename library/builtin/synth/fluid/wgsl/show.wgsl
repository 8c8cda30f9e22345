#include <dish>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var ink: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureSampleLevel(ink, linearSampler, pointToDish(pixelToPoint(position.xy, u.resolution), u.resolution), 0.0);
    // Thin ink shows more than its share, as it does in water.
    return overGround(min(color * (2.0 - color.a), vec4f(1.0)), u.groundColor, u.groundOpacity);
}

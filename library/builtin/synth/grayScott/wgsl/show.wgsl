#include <dish>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    relief: f32,
    lowColor: vec3f,
    highColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var surface: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let growth = enlargedDish(surface, linearSampler, pointToDish(pixelToPoint(position.xy, u.resolution), u.resolution));
    let color = mix(u.lowColor, u.highColor, smoothstep(0.1, 0.24, growth.x));
    let normal = normalize(vec3f(-7.0 * dishAxes(growth.yz, u.resolution), 1.0));
    let diffuse = 0.35 + 0.75 * saturate(dot(normal, vec3f(-0.4, 0.5, 0.77)));
    let gloss = 0.6 * pow(clamp(dot(normal, vec3f(-0.27, 0.34, 0.9)), 0.1, 1.0), 32.0) * smoothstep(0.05, 0.2, growth.x);
    return vec4f(saturate(mix(color, color * diffuse + gloss, u.relief)), 1.0);
}

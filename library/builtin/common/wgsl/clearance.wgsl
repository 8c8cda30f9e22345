#include <march>

struct Uniforms {
    threshold: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn survey(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blockClearance(source, position.xy, u.threshold);
}

@fragment
fn spreadX(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return spreadClearance(source, position.xy, vec3f(1.0, 0.0, 0.0));
}

@fragment
fn spreadY(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return spreadClearance(source, position.xy, vec3f(0.0, 1.0, 0.0));
}

@fragment
fn spreadZ(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return spreadClearance(source, position.xy, vec3f(0.0, 0.0, 1.0));
}

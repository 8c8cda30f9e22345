#include <color>

struct Uniforms {
    color: vec3f,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main() -> @location(0) vec4f {
    return premultiply(u.color, u.opacity);
}

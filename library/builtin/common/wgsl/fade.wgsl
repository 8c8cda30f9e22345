#include <particles>

struct Uniforms {
    trail: f32,
    resetState: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

// The blend of this pass multiplies the trails by the alpha that it returns.
@fragment
fn fade(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(select(trailKept(u.trail), 0.0, u.resetState != 0));
}

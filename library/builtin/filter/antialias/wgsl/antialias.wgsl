#include "../../../common/wgsl/antialias.wgsl"

struct Uniforms { threshold: f32, specks: f32, amount: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return antialiased(position.xy, u.threshold, u.specks, u.amount);
}

struct Uniforms { red: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main() -> @location(0) vec4f {
    return vec4f(u.red, 0.0, 0.0, 1.0);
}

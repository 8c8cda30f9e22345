// Blends two frames of a clip.
struct Uniforms { weight: f32 }
@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
@group(0) @binding(2) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    return mix(textureLoad(first, at, 0), textureLoad(second, at, 0), u.weight);
}

struct Uniforms { amount: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var past: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    return mix(textureLoad(inputTex, at, 0), textureLoad(past, at, 0), saturate(u.amount));
}

struct Uniforms { gain: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let color = textureLoad(inputTex, vec2i(at.xy), 0);
    return vec4f(color.brg * u.gain, 1.0);
}

@group(0) @binding(0) var inputTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(inputTex, vec2i(position.xy), 0);
}

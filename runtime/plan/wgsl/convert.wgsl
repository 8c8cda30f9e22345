// Copies texels between textures of different formats. With a step of -1 it reverses the rows.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> offsetAndStep: vec3i;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = offsetAndStep.xy + vec2i(position.xy) * vec2i(1, offsetAndStep.z);
    return textureLoad(source, texel, 0);
}

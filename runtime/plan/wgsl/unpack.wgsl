// Turns a compute pass's four floats a pixel into a texture.
@group(0) @binding(0) var<storage, read> pixels: array<vec4f>;
@group(0) @binding(1) var<uniform> width: f32;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pixels[u32(position.y) * u32(width) + u32(position.x)];
}

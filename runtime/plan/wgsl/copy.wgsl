@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var sourceSampler: sampler;

// uv.y runs against the rows, so it is turned to keep row 0 at row 0.
@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(source, sourceSampler, vec2f(uv.x, 1.0 - uv.y), 0.0);
}

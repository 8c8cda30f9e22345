// Adds up a block of texels. The target's pixels share the block among them, and each gives the sum of its own part.
struct Uniforms {
    region: vec4f, // the block's first column, first row, width and height, in texels
}
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let start = vec2i(u.region.xy);
    let size = vec2i(u.region.zw);
    let parts = min(size, vec2i(PARTS));
    let first = start + vec2i(position.xy) * size / parts;
    let end = start + (vec2i(position.xy) + 1) * size / parts;
    var sum = vec4f(0.0);
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            sum += textureLoad(source, vec2i(x, y), 0);
        }
    }
    return sum;
}

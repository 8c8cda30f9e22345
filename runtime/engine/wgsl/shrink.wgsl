// Makes a mip level from the one before, as a linear sample at the centre of each texel. It uses loads, because the CPU
// driver's sampler rounds bytes upwards, which makes each level a little brighter than the last.
@group(0) @binding(0) var larger: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = textureDimensions(larger);
    let centre = position.xy * vec2f(size) / vec2f(max(size / 2u, vec2u(1u))) - 0.5;
    let first = vec2i(centre);
    let second = min(first + 1, vec2i(size) - 1);
    let share = centre - vec2f(first);
    let upper = mix(textureLoad(larger, first, 0), textureLoad(larger, vec2i(second.x, first.y), 0), share.x);
    let lower = mix(textureLoad(larger, vec2i(first.x, second.y), 0), textureLoad(larger, second, 0), share.x);
    return mix(upper, lower, share.y);
}

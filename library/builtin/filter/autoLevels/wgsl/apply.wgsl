#include <color>

@group(0) @binding(0) var<uniform> amount: f32;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var<storage, read> curves: array<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let level = straightColor(pixel) * 255.0;
    let below = min(vec3u(level), vec3u(254u));
    let i = below + vec3u(0u, 256u, 512u);
    let low = vec3f(curves[i.x], curves[i.y], curves[i.z]);
    let high = vec3f(curves[i.x + 1u], curves[i.y + 1u], curves[i.z + 1u]);
    return mix(pixel, premultiply(saturate(mix(low, high, level - vec3f(below))), pixel.a), amount);
}

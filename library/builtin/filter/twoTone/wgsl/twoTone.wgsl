#include <channel>

struct Uniforms {
    level: f32,
    softness: f32,
    channel: i32,
    lowColor: vec3f,
    highColor: vec3f,
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const ALPHA = 1;
const EACH = 5;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = heldPixel(inputTex, position.xy);
    let rgb = straightColor(pixel);
    let value = select(vec3f(channelOf(vec4f(rgb, pixel.a), u.channel)), rgb, u.channel == EACH);
    // The cap keeps grain and hard edges from turning grey.
    let width = max(min(1.2 * fwidth(value), vec3f(0.25)), vec3f(max(u.softness, 1e-4)));
    // At either end of its range the level clears the blend, so that one colour fills the picture.
    let level = u.level + width * (u.level - 0.5);
    let high = smoothstep(vec3f(0.0), vec3f(1.0), 0.5 + (value - level) / width);
    return mix(pixel, premultiply(mix(u.lowColor, u.highColor, high), select(pixel.a, 1.0, u.channel == ALPHA)), u.amount);
}

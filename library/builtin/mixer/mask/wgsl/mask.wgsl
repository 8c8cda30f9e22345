#include <channel>

struct Uniforms {
    resolution: vec2f,
    hasMask: i32,
    channel: i32,
    invert: i32,
    low: f32,
    high: f32,
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var background: texture_2d<f32>;
@group(0) @binding(4) var texSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let uv = position.xy / u.resolution;
    let value = channelOf(textureSampleLevel(tex, texSampler, uv, 0.0), u.channel);

    // Points that meet make a hard edge, which is still antialiased. Points that cross invert the mask.
    let span = u.high - u.low;
    let width = max(abs(span), clamp(fwidth(value), 1e-4, 0.25));
    let raised = saturate(0.5 + (value - 0.5 * (u.low + u.high)) / width);
    let hidden = select(1.0 - raised, raised, (u.invert != 0) != (span < 0.0));
    return mix(pixel, textureSampleLevel(background, texSampler, uv, 0.0), select(0.0, hidden * u.amount, u.hasMask != 0));
}

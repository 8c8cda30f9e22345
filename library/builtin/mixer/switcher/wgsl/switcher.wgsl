struct Uniforms {
    resolution: vec2f,
    time: f32,
    hasFirst: i32,
    hasSecond: i32,
    hasThird: i32,
    index: f32,
    crossfade: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var tex2: texture_2d<f32>;
@group(0) @binding(4) var tex3: texture_2d<f32>;
@group(0) @binding(5) var texSampler: sampler;

// How much of a picture shows. The indices lie on a ring of `count`.
fn share(picture: f32, count: f32) -> f32 {
    // With a speed, each step is complete when its share of the loop is over, and not halfway through that.
    let lag = sign(u.speed) * ((1.0 - saturate(u.crossfade)) / 2.0 - 2e-5);
    let place = u.index + u.speed * u.time * count - lag;
    let before = floor(place);
    let onward = saturate(0.5 + (place - before - 0.5 + 1e-5) / max(u.crossfade, 1e-5));
    let pair = vec2f(before, before + 1.0);
    let shown = pair - count * floor((pair + 0.5) / count);
    return dot(vec2f(1.0 - onward, onward), vec2f(shown == vec2f(picture)));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let count = f32(1 + max(u.hasFirst, max(2 * u.hasSecond, 3 * u.hasThird)));
    let uv = position.xy / u.resolution;
    return share(0.0, count) * textureLoad(inputTex, vec2i(position.xy), 0)
        + share(1.0, count) * textureSampleLevel(tex, texSampler, uv, 0.0)
        + share(2.0, count) * textureSampleLevel(tex2, texSampler, uv, 0.0)
        + share(3.0, count) * textureSampleLevel(tex3, texSampler, uv, 0.0);
}

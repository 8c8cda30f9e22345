// The picture is blurred by four radii, and each pixel takes a mix of the two on either side of its own.
#include <channel>
#include <gaussian>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    hasMap: i32,
    channel: i32,
    focus: f32,
    depth: f32,
    radius: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var slight: texture_2d<f32>;
@group(0) @binding(3) var mild: texture_2d<f32>;
@group(0) @binding(4) var strong: texture_2d<f32>;
@group(0) @binding(5) var full: texture_2d<f32>;
@group(0) @binding(6) var tex: texture_2d<f32>;
@group(0) @binding(7) var texSampler: sampler;

// The shares of the radius.
const SLIGHT = 0.08;
const MILD = 0.22;
const STRONG = 0.5;
const FULL = 1.0;

fn sigma(share: f32) -> f32 {
    return 0.01 * u.radius * share * shorterSide(u.resolution);
}

@fragment
fn toLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pixelToLinear(textureLoad(source, vec2i(position.xy), 0));
}

@fragment
fn slightAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(SLIGHT));
}

@fragment
fn slightUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(SLIGHT)));
}

@fragment
fn mildAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(MILD));
}

@fragment
fn mildUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(MILD)));
}

@fragment
fn strongAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(STRONG));
}

@fragment
fn strongUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(STRONG)));
}

@fragment
fn fullAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma(FULL));
}

@fragment
fn fullUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma(FULL)));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / u.resolution;
    let value = select(abs(2.0 * uv.y - 1.0), channelOf(textureSampleLevel(tex, texSampler, uv, 0.0), u.channel), u.hasMap != 0);
    let share = saturate((abs(value - u.focus) / max(u.focus, 1.0 - u.focus) - u.depth) / (1.0 - u.depth));

    let below = vec4f(0.0, SLIGHT, MILD, STRONG);
    let past = saturate((share - below) / (vec4f(SLIGHT, MILD, STRONG, FULL) - below));
    var light = textureLoad(source, vec2i(position.xy), 0);
    light = mix(light, widenColumns(slight, position.xy, sigma(SLIGHT)), past.x);
    light = mix(light, widenColumns(mild, position.xy, sigma(MILD)), past.y);
    light = mix(light, widenColumns(strong, position.xy, sigma(STRONG)), past.z);
    light = mix(light, widenColumns(full, position.xy, sigma(FULL)), past.w);
    return linearToPixel(light);
}

// The picture is blurred by four radii at half its size, and each pixel takes a mix of the two on either side of its own.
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
@group(0) @binding(7) var linearSampler: sampler;

// The shares of the radius.
const SLIGHT = 0.08;
const MILD = 0.22;
const STRONG = 0.5;
const FULL = 1.0;

// The blur, in pixels, that halving the picture and enlarging it again makes by itself.
const LEAST = 1.0;

fn fullSigma() -> f32 {
    return 0.01 * u.radius * shorterSide(u.resolution);
}

// What is left to do at half the size, in its texels.
fn sigma(share: f32) -> f32 {
    return 0.5 * sqrt(max(share * share * fullSigma() * fullSigma() - LEAST * LEAST, 0.0));
}

fn lightAt(position: vec2f) -> vec4f {
    return pixelToLinear(textureLoad(source, vec2i(min(position, u.resolution - 1.0)), 0));
}

@fragment
fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let center = position.xy * u.resolution / max(floor(0.5 * u.resolution), vec2f(1.0));
    return 0.25 * (lightAt(center - 0.5) + lightAt(center + 0.5) + lightAt(center + vec2f(0.5, -0.5)) + lightAt(center + vec2f(-0.5, 0.5)));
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
fn slightWiden(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return widenColumns(source, position.xy, sigma(SLIGHT));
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
fn mildWiden(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return widenColumns(source, position.xy, sigma(MILD));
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
fn strongWiden(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return widenColumns(source, position.xy, sigma(STRONG));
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
fn fullWiden(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return widenColumns(source, position.xy, sigma(FULL));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / u.resolution;
    let value = select(abs(2.0 * uv.y - 1.0), channelOf(textureSampleLevel(tex, linearSampler, uv, 0.0), u.channel), u.hasMap != 0);
    let share = saturate((abs(value - u.focus) / max(u.focus, 1.0 - u.focus) - u.depth) / (1.0 - u.depth));

    let above = max(vec4f(SLIGHT, MILD, STRONG, FULL) * fullSigma(), vec4f(LEAST));
    let below = vec4f(0.0, above.xyz);
    let past = saturate((share * fullSigma() - below) / max(above - below, vec4f(1e-3)));
    var light = lightAt(position.xy);
    light = mix(light, textureSampleLevel(slight, linearSampler, uv, 0.0), past.x);
    light = mix(light, textureSampleLevel(mild, linearSampler, uv, 0.0), past.y);
    light = mix(light, textureSampleLevel(strong, linearSampler, uv, 0.0), past.z);
    light = mix(light, textureSampleLevel(full, linearSampler, uv, 0.0), past.w);
    return linearToPixel(light);
}

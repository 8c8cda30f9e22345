#include <channel>

struct Uniforms {
    resolution: vec2f,
    hasRed: i32,
    red: i32,
    hasGreen: i32,
    green: i32,
    hasBlue: i32,
    blue: i32,
    hasAlpha: i32,
    alpha: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var redTex: texture_2d<f32>;
@group(0) @binding(3) var greenTex: texture_2d<f32>;
@group(0) @binding(4) var blueTex: texture_2d<f32>;
@group(0) @binding(5) var alphaTex: texture_2d<f32>;
@group(0) @binding(6) var texSampler: sampler;

const ONE = 6;

fn pick(port: texture_2d<f32>, wired: i32, channel: i32, position: vec2f) -> f32 {
    let pixel = textureLoad(inputTex, vec2i(position), 0);
    let picture = select(vec4f(straightColor(pixel), pixel.a), textureSampleLevel(port, texSampler, position / u.resolution, 0.0), wired != 0);
    return select(saturate(channelOf(picture, channel)), 1.0, channel == ONE);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let p = position.xy;
    let rgb = vec3f(pick(redTex, u.hasRed, u.red, p), pick(greenTex, u.hasGreen, u.green, p), pick(blueTex, u.hasBlue, u.blue, p));
    return premultiply(rgb, pick(alphaTex, u.hasAlpha, u.alpha, p));
}

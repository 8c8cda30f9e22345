#include <chance>
#include <color>
#include <edges>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    amount: f32,
    tearing: f32,
    blocks: f32,
    split: f32,
    corruption: f32,
    scale: f32,
    seed: i32,
    rate: f32,
    calm: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

fn inputAt(point: vec2f) -> vec4f {
    return sampleBeyond(inputTex, inputSampler, pointToUV(point, u.resolution), EDGES_REPEAT);
}

// How much breaks just now. A burst lasts four changes, and the loop starts in one.
fn strength(seed: i32) -> f32 {
    let bursts = ceil(0.25 * u.rate);
    let burst = flickerSeed(u.seed, u.time, bursts);
    let resting = chances(vec2f(1.0), burst).x < u.calm && burst != flickerSeed(u.seed, 0.0, bursts);
    return u.amount * select(0.6 + 0.4 * chances(vec2f(0.0), seed).x, 0.0, resting);
}

// One of four ways to misread a straight colour.
fn misread(rgb: vec3f, way: f32) -> vec3f {
    let swapped = select(rgb.gbr, 1.0 - rgb.brg, way < 0.25);
    return select(select(step(vec3f(0.5), rgb), fract(2.99 * rgb), way < 0.75), swapped, way < 0.5);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let seed = flickerSeed(u.seed, u.time, u.rate);
    let amount = strength(seed);
    var point = pixelToPoint(position.xy, u.resolution);
    let place = point * u.scale;

    // Some rows are cut into thinner ones, and each row has blocks of its own width.
    let coarse = chances(vec2f(0.0, place.y), seed + 1);
    let row = floor(place.y * select(1.0, 4.0, coarse.x < 0.4));
    let tear = chances(vec2f(floor(place.y), row), seed + 2);
    let torn = select(0.0, 2.0 * tear.y - 1.0, tear.x < 0.7 * amount);
    let cell = vec2f(place.x * (0.2 + 0.8 * coarse.y) + coarse.z, place.y * select(1.0, 2.0, coarse.w < 0.5));
    let block = chances(cell, seed + 3);
    let moved = block.x < 0.35 * amount * u.blocks;

    let smeared = vec2f(point.x, floor(place.y) / u.scale);
    point = select(point, select(point + 0.5 * (block.yz - 0.5), smeared, block.w < 0.4), moved);
    point.x += 0.3 * u.tearing * torn * abs(torn);
    let apart = vec2f(0.05 * u.split * (torn + select(0.0, 0.5, moved)), 0.0);
    let red = inputAt(point - apart);
    let green = inputAt(point);
    let blue = inputAt(point + apart);
    let pixel = vec4f(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));

    let fault = chances(cell, seed + 4);
    return select(pixel, premultiply(misread(straightColor(pixel), fault.y), pixel.a), fault.x < 0.25 * amount * u.corruption);
}

#include <footprint>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    arrangement: i32,
    scale: f32,
    gap: f32,
    angle: f32,
    square: i32,
    zoom: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const BRICKS = 1;
const MIRRORED = 2;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = shorterSide(u.resolution);
    let tile = select(u.resolution / side, vec2f(1.0), u.square != 0);
    // In tiles, with a whole number of them meeting the edges of the picture.
    var place = rotate(pixelToPoint(position.xy, u.resolution), -radians(u.angle)) * u.scale / tile + 0.5 * u.scale;
    let toUV = tile * side / u.resolution / nonZero(u.zoom);
    let across = dpdx(place) * toUV;
    let upward = dpdy(place) * toUV;
    place.x += select(0.0, fract(0.5 * floor(place.y)), u.arrangement == BRICKS) - 2.0 * u.speed * u.time;

    let within = select(fract(place), vec2f(zigzag(place.x), zigzag(place.y)), u.arrangement == MIRRORED) - 0.5;
    let window = u.scale / side / tile;
    let filled = 1.0 - u.gap / tile;
    let kept = pulseMean(place.x - 0.5, filled.x, window.x) * pulseMean(place.y - 0.5, filled.y, window.y);
    return kept * sampleFootprint(inputTex, inputSampler, 0.5 + within * toUV, across, upward, EDGES_MIRROR);
}

#include <channel>
#include <picture>
#include "../../../common/wgsl/flooded.wgsl"

struct Uniforms {
    resolution: vec2f,
    time: f32,
    channel: i32,
    level: f32,
    style: i32,
    range: f32,
    rings: f32,
    lowColor: vec3f,
    highColor: vec3f,
    transparent: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var nearest: texture_2d<f32>;
@group(0) @binding(3) var outline: texture_2d<f32>;

const OUTSIDE = 1;
const INSIDE = 2;
const OUTLINE = 3;
const RINGS = 4;

// `depth` is the distance in ranges, and is positive inside the shape. `edge` is a crisp edge in the same units.
fn drawn(depth: f32, edge: f32) -> f32 {
    switch u.style {
        case OUTSIDE: { return 1.0 + depth; }
        case INSIDE: { return depth; }
        case OUTLINE: { return inside(abs(depth) - 1.0, edge); }
        case RINGS: {
            let fromRing = 0.5 * zigzag(2.0 * (abs(depth) * u.rings - u.speed * u.time));
            return inside(fromRing - 0.25, edge * u.rings) * saturate(1.0 - abs(depth));
        }
        default: { return 0.5 + 0.5 * depth; }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let away = outlineDistance(position.xy) / shorterSide(u.resolution);
    let range = 0.01 * u.range;
    let depth = select(-away, away, channelOf(pixel, u.channel) > u.level) / range;
    let low = select(vec4f(u.lowColor, 1.0), vec4f(0.0), u.transparent != 0);
    return mix(low, vec4f(u.highColor, 1.0), saturate(drawn(depth, crispEdge(u.resolution) / range)));
}

#include <channel>
#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    progress: f32,
    softness: f32,
    reverse: i32,
    angle: f32,
    centerX: f32,
    centerY: f32,
    count: f32,
    hasMap: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var map: texture_2d<f32>;
@group(0) @binding(4) var texSampler: sampler;

const LINE = 0;
const DOORS = 1;
const IRIS = 2;
const DIAMOND = 3;
const CLOCK = 4;
const BLINDS = 5;
const DISSOLVE = 6;
const FADE = 8;

// A place, from -1 to 1 between the edges, as a point about the centre with the pattern's direction along x.
fn turned(place: vec2f) -> vec2f {
    let center = select(vec2f(u.centerX, u.centerY), vec2f(0.0), SHAPE == LINE || SHAPE == BLINDS);
    return rotate(placeToPoint(place - center, u.resolution), -radians(u.angle));
}

// The distance from the centre by the measure that suits the shape.
fn outward(place: vec2f) -> f32 {
    let point = turned(place);
    switch SHAPE {
        case IRIS: { return length(point); }
        case DIAMOND: { return abs(point.x) + abs(point.y); }
        default: { return abs(point.x); }
    }
}

// In x, when the front reaches a pixel, from 0 to 1. In y, how much that changes over a crisp edge.
fn arrival(uv: vec2f, pixel: vec4f) -> vec2f {
    let place = 2.0 * uv - 1.0;
    let point = turned(place);
    let edge = crispEdge(u.resolution);
    let farthest = max(max(outward(vec2f(1.0)), outward(vec2f(-1.0))), max(outward(vec2f(1.0, -1.0)), outward(vec2f(-1.0, 1.0))));
    switch SHAPE {
        case LINE: { return 0.5 * vec2f(point.x + farthest, edge) / farthest; }
        case DOORS, IRIS, DIAMOND: { return vec2f(outward(place), edge) / farthest; }
        case CLOCK: { return vec2f(fract(0.25 - turnsOf(point)), edge / (TAU * max(length(point), edge))); }
        case BLINDS: { return vec2f(zigzag(2.0 * u.count * point.x), 2.0 * u.count * edge); }
        case DISSOLVE: {
            let spot = placeToPoint(place, u.resolution) * 0.5 * u.count + 0.37;
            let blots = simplexNoise(spot, 1, vec2f(1.0, 0.0)).x + 0.35 * simplexNoise(2.7 * spot, 2, vec2f(1.0, 0.0)).x;
            let order = 0.5 + 0.5 * tanh(1.5 * blots);
            return vec2f(order, fwidth(order));
        }
        default: {
            let order = saturate(luma(select(pixel, textureSampleLevel(map, texSampler, uv, 0.0), u.hasMap != 0).rgb));
            return vec2f(order, min(fwidth(order), 0.1));
        }
    }
}

// The front starts and ends clear of the picture, however wide it is.
fn revealed(order: f32, edge: f32, progress: f32) -> f32 {
    let width = max(max(u.softness, edge), 1e-4);
    return inside(select(order, 1.0 - order, u.reverse != 0) - progress - width * (progress - 0.5), width);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = heldPixel(inputTex, position.xy);
    let uv = position.xy / u.resolution;
    let progress = zigzag(u.progress + 2.0 * u.speed * u.time);
    let front = arrival(uv, pixel);
    var share = select(revealed(front.x, front.y, progress), progress, SHAPE == FADE);
    if SHAPE == CLOCK {
        // At twelve o'clock, the first and the last to be revealed share a pixel.
        let seam = front.x - round(front.x);
        share = mix(revealed(max(seam, 0.0), front.y, progress), revealed(1.0 + min(seam, 0.0), front.y, progress), inside(seam, front.y));
    }
    return mix(pixel, textureSampleLevel(tex, texSampler, uv, 0.0), share);
}

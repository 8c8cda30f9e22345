#include <footprint>
#include <picture>
#include <warp>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    repeats: f32,
    edges: i32,
    size: f32,
    invert: i32,
    cutOut: i32,
    centerX: f32,
    centerY: f32,
    angle: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const TUNNEL = 1;
const UNWRAP = 2;

// The input's x runs clockwise from straight down, which leaves its middle upright at the top.
fn unwrapped(position: vec2f, center: vec2f) -> vec4f {
    let place = position / u.resolution;
    let radius = 0.5 * u.size * zigzag(select(place.y, 1.0 - place.y, u.invert != 0) - 2.0 * u.speed * u.time);
    let source = center + radius * heading(radians(u.angle) + TAU * (0.75 - place.x));
    return sampleWarped(inputTex, inputSampler, pointToUV(source, u.resolution), u.edges);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let center = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    if MODE == UNWRAP {
        return unwrapped(position.xy, center);
    }
    let point = pixelToPoint(position.xy, u.resolution) - center;
    let radius = max(length(point), 0.25 / shorterSide(u.resolution));
    let around = 0.75 + u.angle / 360.0 - turnsOf(point);
    let copies = u.repeats * select(1.0, 2.0, u.edges == EDGES_MIRROR);

    // How many copies lie in a unit of picture space, along the circle and along the radius.
    var density = vec2f(copies / (TAU * radius), 2.0 / u.size);
    var height = radius * density.y;
    if MODE == TUNNEL {
        density.y = density.x * u.resolution.x / u.resolution.y;
        height = 1.0 + density.y * radius * log(2.0 * radius / u.size);
    }
    height -= 2.0 * u.speed * u.time;
    let uv = vec2f(around * copies, select(height, 1.0 - height, u.invert != 0));
    let pixel = density / shorterSide(u.resolution);
    let kept = select(1.0, inside(radius - 0.5 * u.size, crispEdge(u.resolution)), u.cutOut != 0);
    return kept * sampleFootprint(inputTex, inputSampler, uv, vec2f(pixel.x, 0.0), vec2f(0.0, pixel.y), u.edges);
}

#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    level: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const CARD = 0;
const BARS = 1;
const COORDINATES = 2;

// Which of `count` equal steps x lies in, as x runs from 0 to 1. A pixel on a border gets a fraction.
fn stepAt(x: f32, count: f32, pixel: f32) -> f32 {
    let border = round(x * count);
    return clamp(border - 0.5 + clamp((x - border / count) / pixel, -0.5, 0.5), 0.0, count - 1.0);
}

// In order of falling lightness: counting down in binary, with green as the highest bit and blue the lowest.
fn barColor(index: f32) -> vec3f {
    return u.level * step(vec3f(0.5), fract((7.5 - index) / vec3f(4.0, 8.0, 2.0)));
}

fn colorBars(x: f32, pixel: f32) -> vec3f {
    let bar = stepAt(x, 8.0, pixel);
    return mix(barColor(floor(bar)), barColor(ceil(bar)), fract(bar));
}

fn greySteps(x: f32, pixel: f32) -> vec3f {
    return vec3f(0.1 * stepAt(x, 11.0, pixel));
}

// Paints what lies below a height.
fn below(color: vec3f, paint: vec3f, y: f32, top: f32, pixel: f32) -> vec3f {
    return mix(color, paint, saturate(0.5 + (top - y) / pixel));
}

fn marker(x: f32, pixel: f32) -> vec3f {
    return vec3f(pulseMean(x - 0.5 - u.speed * u.time, 0.03, pixel));
}

fn gridLines(point: vec2f, pixel: f32) -> f32 {
    let place = point * u.scale;
    return max(pulseMean(place.x, 0.05, pixel * u.scale), pulseMean(place.y, 0.05, pixel * u.scale));
}

fn bars(uv: vec2f, pixel: vec2f) -> vec3f {
    var color = below(colorBars(uv.x, pixel.x), greySteps(uv.x, pixel.x), uv.y, 0.35, pixel.y);
    color = below(color, vec3f(uv.x), uv.y, 0.2, pixel.y);
    return below(color, marker(uv.x, pixel.x), uv.y, 0.08, pixel.y);
}

// The rows inside the circle, whose bounding square uv spans.
fn face(uv: vec2f, pixel: f32) -> vec3f {
    let arrow = max(0.7071 * (abs(uv.x - 0.5) + uv.y - 0.95), 0.86 - uv.y);
    let cycles = 10.0 * exp2(2.4 * uv.x);
    let hues = saturate(abs(6.0 * fract(1.25 * uv.x - 0.125 - u.speed * u.time + vec3f(0.0, 2.0, 1.0) / 3.0) - 3.0) - 1.0);
    var color = below(vec3f(0.95 - 0.9 * inside(arrow, 1.5 * pixel)), colorBars(uv.x, pixel), uv.y, 0.82, pixel);
    color = below(color, marker(uv.x, pixel), uv.y, 0.54, pixel);
    color = below(color, vec3f(pulseMean(cycles, 0.5, 1.66 * cycles * pixel)), uv.y, 0.46, pixel);
    color = below(color, greySteps(uv.x, pixel), uv.y, 0.36, pixel);
    color = below(color, hues, uv.y, 0.23, pixel);
    return below(color, vec3f(0.05), uv.y, 0.12, pixel);
}

fn card(point: vec2f, pixel: f32) -> vec3f {
    const WIDTH = 0.84;
    let edge = crispEdge(u.resolution);
    let toEdges = placeToPoint(vec2f(1.0), u.resolution) - abs(point);
    let teeth = pulseMean(0.5 * u.scale * select(point.y, point.x, toEdges.y < toEdges.x) - 0.25, 0.5, 0.5 * u.scale * pixel);
    var color = vec3f(mix(0.3, 0.8, gridLines(point, pixel)));
    color = mix(color, vec3f(teeth), inside(min(toEdges.x, toEdges.y) - 0.025, edge));
    color = mix(color, vec3f(1.0), inside(length(point) - 0.5 * WIDTH - 0.008, edge));
    return mix(color, face(point / WIDTH + 0.5, pixel / WIDTH), inside(length(point) - 0.5 * WIDTH, edge));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let pixel = 1.0 / shorterSide(u.resolution);
    let uv = position.xy / u.resolution;
    if STYLE == CARD {
        return vec4f(card(point, pixel), 1.0);
    }
    if STYLE == BARS {
        return vec4f(bars(uv, 1.0 / u.resolution), 1.0);
    }
    if STYLE == COORDINATES {
        return vec4f(uv, 0.25 + 0.75 * gridLines(point, pixel), 1.0);
    }
    let rings = cos(TAU * (0.5 * dot(point, point) / pixel - u.speed * u.time));
    return vec4f(vec3f(0.5 + 0.5 * rings * inside(length(point) - 0.5, 0.04)), 1.0);
}

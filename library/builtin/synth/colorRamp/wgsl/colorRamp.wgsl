#include <picture>
#include <strip>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    angle: f32,
    size: f32,
    centerX: f32,
    centerY: f32,
    extend: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var stops: texture_2d<f32>;

const LINEAR = 0;
const RADIAL = 1;

const HOLD = 0;
const REPEAT = 1;

// The colour at t, averaged over a pixel that spans `width` of the ramp where it repeats.
fn rampColor(t: f32, width: f32) -> vec4f {
    if u.extend == REPEAT {
        let moved = t - u.speed * u.time;
        let seam = moved - round(moved);
        return mix(stripColor(stops, seam), stripColor(stops, 1.0 + seam), inside(seam, width));
    }
    return stripColor(stops, select(zigzag(t - 2.0 * u.speed * u.time), t, u.extend == HOLD));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let corner = placeToPoint(vec2f(1.0), u.resolution);
    let direction = heading(radians(u.angle));
    let edge = crispEdge(u.resolution);

    if SHAPE == LINEAR {
        let span = 2.0 * dot(corner, abs(direction)) * u.size;
        return rampColor(dot(point, direction) / span + 0.5, edge / span);
    }
    if SHAPE == RADIAL {
        let span = length(corner) * u.size;
        return rampColor(length(point) / span, edge / span);
    }
    // Where the turn closes, the colours from both sides share a pixel.
    let turns = turnsOf(complexProduct(point, direction * vec2f(1.0, -1.0)));
    let width = edge / (TAU * max(length(point), edge));
    let after = rampColor(max(turns, 0.5 * width) / u.size, width / u.size);
    let before = rampColor((1.0 + min(turns, -0.5 * width)) / u.size, width / u.size);
    return mix(after, before, inside(turns, width));
}

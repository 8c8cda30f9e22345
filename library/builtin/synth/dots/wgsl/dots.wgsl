#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    arrangement: i32,
    scale: f32,
    size: f32,
    hole: f32,
    softness: f32,
    angle: f32,
    swell: f32,
    swellScale: f32,
    centerX: f32,
    centerY: f32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const SQUARE = 1;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = rotate(pixelToPoint(position.xy, u.resolution), -radians(u.angle)) * u.scale;
    let offset = select(honeycombCells(place)[0].offset, place - round(place), u.arrangement == SQUARE);
    let center = rotate(placeToPoint(vec2f(u.centerX, u.centerY), u.resolution), -radians(u.angle));
    let trough = 0.5 - 0.5 * cos(TAU * (distance((place - offset) / u.scale, center) * u.swellScale - u.speed * u.time));
    let radius = 0.5 * u.size * (1.0 - u.swell * trough);

    // A disc narrower than the soft edge fades, so that it shrinks to nothing.
    let edge = max(crispEdge(u.resolution) * u.scale, 2.0 * u.softness * radius);
    let radii = radius * vec2f(1.0, 0.95 * u.hole) * (1.0 - 0.4 * u.softness);
    let discs = vec2f(inside(length(offset) - radii.x, edge), inside(length(offset) - radii.y, edge)) * saturate(3.0 * radii / edge);
    return overGround(premultiply(u.color, discs.x - discs.y), u.groundColor, u.groundOpacity);
}

#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    stretch: f32,
    softness: f32,
    angle: f32,
    tilt: f32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let lean = heading(radians(u.tilt));
    let nearness = lean.x - 1.4 * lean.y * point.y;
    let board = vec2f(point.x * lean.x, point.y) / max(nearness, 1e-3);
    // In pairs of squares.
    let place = 0.5 * u.scale * rotate(board, -radians(u.angle)) / vec2f(u.stretch, 1.0) + vec2f(-0.25, u.speed * u.time - 0.25);
    let window = max(vec2f(pixelChange(place.x), pixelChange(place.y)), vec2f(0.5 * u.softness));
    let column = pulseMean(place.x, 0.5, window.x);
    let row = pulseMean(place.y, 0.5, window.y);
    let haze = smoothstep(0.0, 0.25 * lean.y + 1e-3, nearness);
    return overGround(premultiply(u.color, haze * mix(column, 1.0 - column, row)), u.groundColor, u.groundOpacity);
}

#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    thickness: f32,
    softness: f32,
    wave: f32,
    waveCount: f32,
    zigzag: i32,
    angle: f32,
    centerX: f32,
    centerY: f32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const LINES = 0;
const RAYS = 2;
const SPIRAL = 3;

// Which stripe a point is on, counting continuously. Going once round the centre adds a whole number.
fn stripeAt(point: vec2f) -> f32 {
    var across = point.y * u.scale;
    var along = point.x;
    if SHAPE == RAYS {
        across = turnsOf(point) * round(2.0 * u.scale);
        along = length(point);
    } else if SHAPE != LINES {
        along = turnsOf(point);
        across = length(point) * u.scale + select(0.0, along, SHAPE == SPIRAL);
    }
    let bend = select(cos(TAU * along * u.waveCount), 1.0 - 2.0 * zigzag(2.0 * along * u.waveCount), u.zigzag != 0);
    let room = select(min(0.3 * length(point) * u.scale, 1.0), 1.0, SHAPE == LINES || SHAPE == RAYS);
    return across + u.wave * room * bend;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = rotate(pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution), -radians(u.angle));
    let stripe = stripeAt(point);
    let change = vec2f(dpdx(stripe), dpdy(stripe));
    // The count jumps where the angle wraps, and the jump is no part of its slope.
    let lap = select(1.0, round(2.0 * u.scale), SHAPE == RAYS);
    let window = length(select(change, change - lap * round(change / lap), SHAPE >= RAYS));
    let level = pulseMean(stripe - u.speed * u.time, u.thickness, max(window, 0.5 * u.softness));
    return overGround(premultiply(u.color, mix(level, smoothstep(0.0, 1.0, level), u.softness)), u.groundColor, u.groundOpacity);
}

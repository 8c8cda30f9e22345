#include <chance>
#include <distance>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    thickness: f32,
    strands: f32,
    bias: f32,
    angle: f32,
    seed: i32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    pulse: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const ARCS = 0;
const MAZE = 1;
const TRIANGLES = 3;

// How much of a pixel a path covers, at a distance from its middle.
fn path(away: f32, pixel: f32) -> f32 {
    let pitch = u.thickness / (u.strands - 0.4);
    let strands = pulseMean(away / pitch + 0.5 * (u.strands - 1.0), 0.6, pixel / pitch);
    return strands * inside(away - 0.5 * u.thickness - 0.2 * pitch, pixel);
}

fn isTurned(tile: vec2f) -> bool {
    return chances(tile, u.seed).x < u.bias;
}

// Walls are thick, so the tiles on each side of the nearest corner reach into this one.
fn wallDistance(place: vec2f) -> f32 {
    var away = 1.0;
    for (var i = 0; i < 4; i++) {
        let tile = round(place) - vec2f(vec2i(i & 1, i >> 1u));
        let reach = vec2f(select(0.5, -0.5, isTurned(tile)), 0.5);
        away = min(away, sdSegment(place - tile - 0.5, -reach, reach));
    }
    return away;
}

fn triangle(tile: vec2f, place: vec2f, pixel: f32) -> f32 {
    let within = (place - tile - 0.5) * vec2f(select(1.0, -1.0, isTurned(tile)), 1.0);
    return inside(0.7071 * (within.x + within.y) * select(1.0, -1.0, chances(tile, u.seed).y < u.bias), 1.5 * pixel);
}

// Triangles do not match across borders, so a pixel on one takes a share of the next tile.
fn triangles(place: vec2f, pixel: f32) -> f32 {
    let within = fract(place) - 0.5;
    let next = floor(place) + sign(within) * step(abs(within.yx), abs(within));
    let share = saturate(0.5 + (max(abs(within.x), abs(within.y)) - 0.5) / pixel);
    return mix(triangle(floor(place), place, pixel), triangle(next, place, pixel), share);
}

fn levelAt(place: vec2f, pixel: f32) -> f32 {
    if STYLE == TRIANGLES {
        return triangles(place, pixel);
    }
    if STYLE == MAZE {
        return path(wallDistance(place), pixel);
    }
    let tile = floor(place);
    let turned = isTurned(tile);
    let within = (fract(place) - 0.5) * vec2f(select(1.0, -1.0, turned), 1.0);
    // The offset from the nearer of the two corners that the arcs go round.
    let spoke = 0.5 - select(-within, within, within.x + within.y > 0.0);
    let odd = fract(0.5 * (tile.x + tile.y)) > 0.25;
    if STYLE == ARCS {
        // Every path leaves even tiles by a side and odd ones by the top or bottom, so the waves join up.
        let along = 4.0 * turnsOf(spoke) * select(1.0, -1.0, odd);
        let trough = 0.5 + 0.5 * cos(TAU * (along - u.speed * u.time));
        return path(abs(length(spoke) - 0.5), pixel) * (1.0 - u.pulse * trough);
    }
    return inside((length(spoke) - 0.5) * select(1.0, -1.0, odd != turned), 1.5 * pixel);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = rotate(pixelToPoint(position.xy, u.resolution), -radians(u.angle)) * u.scale;
    return overGround(premultiply(u.color, levelAt(place, u.scale / shorterSide(u.resolution))), u.groundColor, u.groundOpacity);
}

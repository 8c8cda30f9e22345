#include <color>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    size: f32,
    color: vec3f,
    opacity: f32,
    sides: f32,
    inset: f32,
    stretch: f32,
    rounding: f32,
    centerX: f32,
    centerY: f32,
    angle: f32,
    outline: f32,
    feather: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const CIRCLE = 0;
const BOX = 1;
const STAR = 3;

fn boxDistance(point: vec2f, corner: vec2f) -> f32 {
    let beyond = abs(point) - corner;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

// A star with a point straight up. With no inset its notches lie on the sides of a polygon.
fn starDistance(point: vec2f, radius: f32, inset: f32) -> f32 {
    // By symmetry, only the half side from a tip on the x axis to the next notch matters.
    let wedge = 0.5 * TAU / u.sides;
    let folded = length(point) * heading(wedge * zigzag(2.0 * u.sides * turnsOf(point.yx)));
    let tip = vec2f(radius, 0.0);
    let side = radius * (1.0 - inset) * cos(wedge) * heading(wedge) - tip;
    let offset = folded - tip;
    let away = length(offset - side * saturate(dot(offset, side) / max(dot(side, side), 1e-12)));
    return select(away, -away, side.x * offset.y > side.y * offset.x);
}

// Rounding shrinks the shape and then grows it evenly to its size again.
fn shapeDistance(point: vec2f) -> f32 {
    let radius = 0.5 * u.size;
    let rounding = radius * select(u.rounding, 1.0, SHAPE == CIRCLE);
    if SHAPE <= BOX {
        return boxDistance(point, vec2f(radius + 0.5 * u.stretch, radius) - rounding) - rounding;
    }
    return starDistance(point, radius - rounding, select(0.0, u.inset, SHAPE == STAR)) - rounding;
}

// How many times the shape looks the same in one turn.
fn symmetry() -> f32 {
    return select(u.sides, select(4.0, 2.0, u.stretch > 0.0), SHAPE <= BOX);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let away = shapeDistance(rotate(point, -radians(u.angle) - TAU * u.speed * u.time / symmetry()));

    // An outline is one filled shape less another, so a line thinner than a pixel fades as it should.
    let edge = max(0.01 * u.feather, crispEdge(u.resolution));
    let reach = 0.005 * u.outline;
    let hole = select(0.0, inside(away + reach, edge), u.outline > 0.0);
    return premultiply(u.color, u.opacity * (inside(away - reach, edge) - hole));
}

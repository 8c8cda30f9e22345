#include <color>
#include "../../../common/wgsl/figures.wgsl"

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

// How many times the shape looks the same in one turn.
fn symmetry() -> f32 {
    return select(u.sides, select(4.0, 2.0, u.stretch > 0.0), SHAPE <= BOX);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let figure = Figure(SHAPE, 0.5 * u.size, u.sides, u.inset, u.stretch, u.rounding);
    let away = figureDistance(figure, rotate(point, -radians(u.angle) - TAU * u.speed * u.time / symmetry()));

    // An outline is one filled shape less another, so a line thinner than a pixel fades as it should.
    let edge = max(0.01 * u.feather, crispEdge(u.resolution));
    let reach = 0.005 * u.outline;
    let hole = select(0.0, inside(away + reach, edge), u.outline > 0.0);
    return premultiply(u.color, u.opacity * (inside(away - reach, edge) - hole));
}

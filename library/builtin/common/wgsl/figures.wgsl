// Signed distances to a circle, a box, a polygon and a star.
#include <picture>

const CIRCLE = 0;
const BOX = 1;
const STAR = 3;

struct Figure {
    shape: i32,
    radius: f32,
    sides: f32,
    inset: f32,    // how deep the notches of a star go, from 0 to 1
    stretch: f32,  // the length added to a circle or a box
    rounding: f32, // from 0 to 1
}

fn boxDistance(point: vec2f, corner: vec2f) -> f32 {
    let beyond = abs(point) - corner;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

// A star with a point straight up. With no inset its notches lie on the sides of a polygon.
fn starDistance(point: vec2f, sides: f32, radius: f32, inset: f32) -> f32 {
    // By symmetry, only the half side from a tip on the x axis to the next notch matters.
    let wedge = 0.5 * TAU / sides;
    let folded = length(point) * heading(wedge * zigzag(2.0 * sides * turnsOf(point.yx)));
    let tip = vec2f(radius, 0.0);
    let side = radius * (1.0 - inset) * cos(wedge) * heading(wedge) - tip;
    let offset = folded - tip;
    let away = length(offset - side * saturate(dot(offset, side) / max(dot(side, side), 1e-12)));
    return select(away, -away, side.x * offset.y > side.y * offset.x);
}

// Rounding shrinks the figure and then grows it evenly to its size again.
fn figureDistance(figure: Figure, point: vec2f) -> f32 {
    let radius = figure.radius;
    let rounding = radius * select(figure.rounding, 1.0, figure.shape == CIRCLE);
    if figure.shape <= BOX {
        return boxDistance(point, vec2f(radius + 0.5 * figure.stretch, radius) - rounding) - rounding;
    }
    let inset = select(0.0, figure.inset, figure.shape == STAR);
    return starDistance(point, figure.sides, radius - rounding, inset) - rounding;
}

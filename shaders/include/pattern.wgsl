// Parts for drawing antialiased patterns.
#include <color>
#include <distance>
#include <picture>

// The mean, over a window about x, of a wave that is 1 for a share `duty` of each unit and otherwise 0.
// The pulses are centred on the whole numbers. A window of many units gives `duty`, so nothing aliases.
fn pulseMean(x: f32, duty: f32, window: f32) -> f32 {
    let span = max(window, 1e-3);
    let ends = fract(x) + 0.5 * duty + vec2f(-0.5, 0.5) * span;
    let area = floor(ends) * duty + min(fract(ends), vec2f(duty));
    return mix(saturate((area.y - area.x) / span), duty, saturate(2.0 * span - 1.0));
}

// How much a value changes over one pixel.
fn pixelChange(value: f32) -> f32 {
    return length(vec2f(dpdx(value), dpdy(value)));
}

// A premultiplied figure over a ground of a colour and an opacity.
fn overGround(figure: vec4f, color: vec3f, opacity: f32) -> vec4f {
    return figure + premultiply(color, opacity) * (1.0 - figure.a);
}

// A smooth cycle of colours that repeats with each unit of t: dark, rising, light, falling.
fn colorRound(t: f32, dark: vec3f, rising: vec3f, light: vec3f, falling: vec3f) -> vec3f {
    let way = heading(TAU * t);
    let share = abs(way) / (abs(way.x) + abs(way.y));
    return select(light, dark, way.x > 0.0) * share.x + select(falling, rising, way.y > 0.0) * share.y;
}

// The signed distance to a box about the origin. `rounding` runs from square corners at 0 to a capsule at 1.
fn panelDistance(point: vec2f, corner: vec2f, rounding: f32) -> f32 {
    let radius = rounding * max(min(corner.x, corner.y), 0.0);
    return sdRectangle(point, corner - radius) - radius;
}

// The distance between the rows of a honeycomb whose cells are 1 apart. Odd rows lie half a cell to the right.
const HONEYCOMB_ROW = 0.8660254;

struct HoneycombCell {
    index: vec2f,  // column and row
    offset: vec2f, // of the point from the cell's centre
}

// The cell of one row whose centre is nearest to a point.
fn honeycombCellInRow(point: vec2f, row: f32) -> HoneycombCell {
    let x = point.x - fract(0.5 * row);
    return HoneycombCell(vec2f(round(x), row), vec2f(x - round(x), point.y - row * HONEYCOMB_ROW));
}

// The cell that holds a point, and the nearest one in the row on the point's other side.
fn honeycombCells(point: vec2f) -> array<HoneycombCell, 2> {
    let row = floor(point.y / HONEYCOMB_ROW);
    let below = honeycombCellInRow(point, row).offset;
    let above = honeycombCellInRow(point, row + 1.0).offset;
    let upper = step(dot(above, above), dot(below, below));
    return array(honeycombCellInRow(point, row + upper), honeycombCellInRow(point, row + 1.0 - upper));
}

// The signed distance to the walls of a honeycomb cell, from an offset inside it.
fn honeycombDistance(offset: vec2f) -> f32 {
    return max(abs(offset.x), dot(abs(offset), vec2f(0.5, HONEYCOMB_ROW))) - 0.5;
}

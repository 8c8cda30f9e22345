#include <chance>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    style: i32,
    scale: f32,
    gap: f32,
    variation: f32,
    angle: f32,
    seed: i32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const BEVELLED = 0;
const NESTED = 2;
const CUBES = 3;

// A cube's top, left and right faces meet at the centre.
fn faceShade(offset: vec2f, edge: f32) -> f32 {
    let side = mix(0.3, 0.62, inside(offset.x, edge));
    return mix(side, 1.0, inside(0.5 * abs(offset.x) - HONEYCOMB_ROW * offset.y, edge));
}

// A flat top, and six rims lit from the upper left.
fn bevelShade(offset: vec2f, depth: f32, edge: f32) -> f32 {
    let slanted = sign(offset) * vec2f(0.5, HONEYCOMB_ROW);
    let normal = mix(vec2f(sign(offset.x), 0.0), slanted, inside(abs(offset.x) - dot(offset, slanted), edge));
    return mix(0.85, 0.65 + 0.35 * dot(normal, vec2f(-0.6, 0.8)), inside(depth - 0.08, edge));
}

// How much of a pixel one tile lights.
fn tileLight(index: vec2f, offset: vec2f, edge: f32) -> f32 {
    let depth = -honeycombDistance(offset) - 0.5 * u.gap;
    let luck = chances(index, u.seed);
    let dimness = 0.5 * luck.y + 0.25 + 0.25 * cos(TAU * (luck.x + u.speed * u.time));
    var shade = select(1.0, bevelShade(offset, depth, edge), u.style == BEVELLED);
    shade = select(shade, pulseMean(7.0 * depth - 0.15, 0.5, 4.7 * edge), u.style == NESTED);
    shade = select(shade, faceShade(offset, edge), u.style == CUBES);
    return inside(-depth, edge) * shade * (1.0 - u.variation * dimness);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = rotate(pixelToPoint(position.xy, u.resolution), -radians(u.angle)) * u.scale;
    let cell = honeycombCells(point)[0];
    let edge = crispEdge(u.resolution) * u.scale;
    // A pixel on a wall is shared with the tile beyond it.
    let side = select(vec2f(1.0), vec2f(-1.0), cell.offset < vec2f(0.0));
    let slanted = side * vec2f(0.5, HONEYCOMB_ROW);
    let across = select(slanted, vec2f(side.x, 0.0), abs(cell.offset.x) > dot(cell.offset, slanted));
    let beyond = honeycombCells(point - cell.offset + across)[0].index;
    let light = tileLight(cell.index, cell.offset, edge) + tileLight(beyond, cell.offset - across, edge);
    return overGround(premultiply(u.color, light), u.groundColor, u.groundOpacity);
}

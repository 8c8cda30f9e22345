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

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = honeycombCells(rotate(pixelToPoint(position.xy, u.resolution), -radians(u.angle)) * u.scale)[0];
    let edge = crispEdge(u.resolution) * u.scale;
    let depth = -honeycombDistance(cell.offset) - 0.5 * u.gap;
    // The second term is the next tile's share of a pixel on the wall, which closes a gap of 0.
    let filled = inside(-depth, edge) + inside(depth + u.gap, edge);

    let luck = chances(cell.index, u.seed);
    let dimness = 0.5 * luck.y + 0.25 + 0.25 * cos(TAU * (luck.x + u.speed * u.time));
    var shade = select(1.0, bevelShade(cell.offset, depth, edge), u.style == BEVELLED);
    shade = select(shade, pulseMean(7.0 * depth - 0.15, 0.5, 4.7 * edge), u.style == NESTED);
    shade = select(shade, faceShade(cell.offset, edge), u.style == CUBES);
    return overGround(premultiply(u.color, filled * shade * (1.0 - u.variation * dimness)), u.groundColor, u.groundOpacity);
}

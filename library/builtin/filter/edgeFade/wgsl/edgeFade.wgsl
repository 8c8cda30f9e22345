#include <color>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    amount: f32,
    size: f32,
    color: vec3f,
    softness: f32,
    roundness: f32,
    centerX: f32,
    centerY: f32,
    transparent: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let point = pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);

    // Above 0, roundness evens out the axes. Below, it moves from the 2-norm to the squarer 8-norm.
    let axes = mix(placeToPoint(vec2f(1.0), u.resolution), vec2f(0.5), max(u.roundness, 0.0));
    let squares = point * point / (axes * axes);
    let fourths = squares * squares;
    let reach = sqrt(mix(squares.x + squares.y, sqrt(length(fourths)), max(-u.roundness, 0.0)));

    let width = max(2.0 * u.softness * u.size, 2.0 * crispEdge(u.resolution));
    let faded = select(premultiply(u.color, pixel.a), vec4f(0.0), u.transparent != 0);
    return mix(pixel, faded, u.amount * inside(u.size - reach, width));
}

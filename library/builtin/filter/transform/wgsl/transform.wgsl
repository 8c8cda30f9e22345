#include <picture>
#include <warp>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    moveX: f32,
    moveY: f32,
    zoom: f32,
    angle: f32,
    edges: i32,
    stretch: f32,
    skew: f32,
    flipX: i32,
    flipY: i32,
    centerX: f32,
    centerY: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pivot = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let moved = pixelToPoint(position.xy, u.resolution) - pivot - 0.01 * vec2f(u.moveX, u.moveY);
    let turned = rotate(moved, -radians(u.angle) - TAU * u.speed * u.time) / nonZero(u.zoom);
    let upright = vec2f((turned.x - turned.y * tan(radians(u.skew))) / nonZero(u.stretch), turned.y);
    let source = pivot + select(upright, -upright, vec2i(u.flipX, u.flipY) != vec2i(0));
    return sampleWarped(inputTex, inputSampler, pointToUV(source, u.resolution), u.edges);
}

#include <edges>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    mode: i32,
    angle: f32,
    centerX: f32,
    centerY: f32,
    swap: i32,
    edges: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const QUARTER = 1;
const EIGHTH = 2;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let center = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    let way = heading(radians(u.angle) + TAU * u.speed * u.time) * select(1.0, -1.0, u.swap != 0);
    let point = complexProduct(pixelToPoint(position.xy, u.resolution) - center, vec2f(way.x, -way.y));
    var folded = vec2f(abs(point.x), select(point.y, abs(point.y), u.mode >= QUARTER));
    folded = select(folded, folded.yx, u.mode == EIGHTH && folded.y > folded.x);
    let source = center + complexProduct(vec2f(-folded.x, folded.y), way);
    return sampleBeyond(inputTex, inputSampler, pointToUV(source, u.resolution), u.edges);
}

#include <picture>
#include <warp>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    shape: i32,
    amount: f32,
    scale: f32,
    damping: f32,
    shading: f32,
    edges: i32,
    centerX: f32,
    centerY: f32,
    angle: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const RINGS = 0;
const FLAG = 2;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let offset = point - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    // Rings flatten at the very centre, where they would come to a point.
    let radius = sqrt(dot(offset, offset) + 0.04 / (u.scale * u.scale));
    let way = select(heading(radians(u.angle)), offset / radius, u.shape == RINGS);
    let along = select(dot(offset, way), radius, u.shape == RINGS);
    let wave = heading(TAU * (along * u.scale - u.speed * u.time)) * exp2(-8.0 * u.damping * abs(along));

    let push = 0.01 * u.amount * wave.y * select(way, vec2f(-way.y, way.x), u.shape == FLAG);
    let pixel = sampleWarped(inputTex, inputSampler, pointToUV(point + push, u.resolution), u.edges);
    let light = u.shading * wave.x * select(1.0, dot(way, vec2f(-0.6, 0.8)), u.shape == RINGS);
    return vec4f(mix(pixel.rgb, vec3f(select(0.0, pixel.a, light > 0.0)), select(-0.8 * light, light * light, light > 0.0)), pixel.a);
}

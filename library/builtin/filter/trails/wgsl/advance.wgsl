#include <edges>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    deltaTime: f32,
    duration: f32,
    tint: vec3f,
    zoom: f32,
    turn: f32,
    driftX: f32,
    driftY: f32,
    mode: i32,
    resetState: i32,
    frame: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var history: texture_2d<f32>;
@group(0) @binding(3) var historySampler: sampler;

const LIGHTEN = 0;
const BEHIND = 1;

// A trail halves this many times in its life, which leaves too little to see.
const HALVINGS = 6.0;

// Stands in for deltaTime where that is 0: a frame of a ten-second loop at 60 a second.
const USUAL_STEP = 1.0 / 600.0;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    if u.resetState != 0 || u.frame == 0 || u.duration <= 0.0 {
        return pixel;
    }

    // The part of a trail's life that this frame takes.
    let age = min(select(USUAL_STEP, u.deltaTime, u.deltaTime > 0.0) / (0.01 * u.duration), 2.0);
    let drifted = pixelToPoint(position.xy, u.resolution) - 0.01 * age * vec2f(u.driftX, u.driftY);
    let source = rotate(drifted, -age * radians(u.turn)) * exp2(-age * u.zoom);
    let past = sampleBeyond(history, historySampler, pointToUV(source, u.resolution), EDGES_TRANSPARENT);

    let kept = exp2(-HALVINGS * age);
    let trail = past * kept * vec4f(pow(max(u.tint, vec3f(0.01)), vec3f(HALVINGS * age)), 1.0);
    if u.mode == LIGHTEN {
        return max(pixel, trail);
    }
    return select(pixel * (1.0 - kept) + trail, pixel + trail * saturate(1.0 - pixel.a), u.mode == BEHIND);
}

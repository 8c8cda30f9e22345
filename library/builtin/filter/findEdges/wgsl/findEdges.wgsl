#include <slopes>
#include "../../../common/wgsl/soften.wgsl"

struct Uniforms {
    resolution: vec2f,
    thickness: f32,
    strength: f32,
    threshold: f32,
    ground: i32,
    groundColor: vec3f,
    neon: f32,
    lineColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var soft: texture_2d<f32>;
@group(0) @binding(4) var linearSampler: sampler;

const COLOR = 0;
const INPUT = 1;

// The standard deviation of the blur, in pixels.
fn softening() -> f32 {
    return 0.01 * u.thickness * shorterSide(u.resolution);
}

// The height of the step that would have these slopes once it was blurred, in the channel where it is highest.
fn contrast(slopes: Slopes) -> f32 {
    let squares = slopes.across * slopes.across + slopes.upward * slopes.upward;
    return sqrt(max(maxChannel(squares.rgb), squares.a)) * length(vec2f(2.7 * softening(), 1.5));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let edge = u.strength * max(contrast(slopesAt(soft, linearSampler, position.xy, softening())) - u.threshold, 0.0);
    let line = 1.0 - exp(-edge * edge);

    // The small grey keeps the hue of black, which is only noise, from showing.
    let around = textureLoad(soft, vec2i(position.xy), 0);
    let hue = max(around.rgb, vec3f(0.0)) + 0.02;
    let bright = hue / maxChannel(hue);
    let ink = vec4f(mix(u.lineColor, bright * bright, u.neon), 1.0);
    let ground = select(select(vec4f(0.0), pixel, u.ground == INPUT), vec4f(u.groundColor, 1.0), u.ground == COLOR);
    return mix(ground, ink, line);
}

#include <chance>
#include <color>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    travel: f32,
    softness: f32,
    bleed: f32,
    fade: f32,
    wobble: f32,
    tracking: f32,
    snow: f32,
    seed: i32,
    rate: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const LINES = 240.0; // across the shorter side

fn tapeAt(point: vec2f, right: f32) -> vec4f {
    return textureSampleLevel(inputTex, inputSampler, pointToUV(point + vec2f(right, 0.0), u.resolution), 0.0);
}

// Lightness and alpha come from a short stretch of the line, less an echo. Colour comes from a long one.
fn playBack(point: vec2f) -> vec4f {
    let blur = 0.007 * u.softness;
    let sharp = 0.5 * (tapeAt(point, -blur) + tapeAt(point, blur));
    let lightness = luma(sharp.rgb) + 0.45 * u.softness * luma(sharp.rgb - tapeAt(point, -4.0 * blur).rgb);
    var smear = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        smear += 0.25 * tapeAt(point, -0.015 * u.bleed * f32(i)).rgb;
    }
    return vec4f(lightness + (smear - luma(smear)) * (1.0 - 0.4 * u.fade), sharp.a);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let seed = flickerSeed(u.seed, u.time, u.rate);
    var point = pixelToPoint(position.xy, u.resolution);
    let height = position.y / u.resolution.y;
    let line = floor(point.y * LINES);
    let luck = chances(vec2f(line, 0.0), seed);

    let band = u.tracking * smoothstep(0.0, 1.0, 1.0 - 18.0 * abs(fract(height + u.speed * u.travel + 0.2) - 0.5));
    let headSwitch = u.tracking * saturate(1.0 - height / 0.035);
    let sway = 0.006 * wander(5.0 * point.y, seed + 1).x + 0.005 * (luck.x - 0.5);
    point.x += u.wobble * sway - 0.07 * band * luck.y - 0.12 * headSwitch * (0.6 + 0.4 * luck.y);
    let pixel = playBack(point);

    // Noise is drawn out along each line, and averages away where lines are finer than pixels.
    let resolved = min(shorterSide(u.resolution) / LINES, 1.0);
    let hiss = wander(90.0 * point.x + 700.0 * luck.z + 256.0 * luck.w, seed + 2);
    let streak = wander(14.0 * point.x + 3.0 * line + 999.0 * luck.w, seed + 3);
    let risk = band + 0.5 * headSwitch + select(0.0, 0.7 * u.snow, luck.z < 0.02 * u.snow);
    let dropout = saturate(8.0 * (0.7 * streak.w + 0.3 * hiss.y - 1.0 + 1.1 * risk));
    let noisy = pixel.rgb + pixel.a * resolved * u.snow * (0.1 * hiss.x + 0.05 * streak.xyz);

    let faded = mix(noisy, pixel.a * vec3f(0.5, 0.47, 0.52), 0.25 * u.fade);
    return vec4f(clamp(mix(faded, vec3f(pixel.a), 0.85 * resolved * dropout), vec3f(0.0), vec3f(pixel.a)), pixel.a);
}

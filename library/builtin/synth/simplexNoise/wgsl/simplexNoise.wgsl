#include <noise>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    style: i32,
    scale: f32,
    stretch: f32,
    angle: f32,
    bands: f32,
    seed: i32,
    contrast: f32,
    lowColor: vec3f,
    highColor: vec3f,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const TERRACES = 1;
const CONTOURS = 2;
const RED_GREEN = 3;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = rotate(pixelToPoint(position.xy, u.resolution), -radians(u.angle)) / vec2f(u.stretch, 1.0);
    let noise = u.contrast * octaveNoise(firstOctave(u.scale, u.seed + 2000, heading(TAU * u.speed * u.time)), point);
    let levels = 0.5 + 0.5 * noise * inverseSqrt(0.6 + noise * noise);

    let height = levels.x * u.bands;
    let window = pixelChange(height);
    let terrace = saturate((round(height) - 0.5 + clamp((height - round(height)) / max(window, 1e-4), -0.5, 0.5)) / (u.bands - 1.0));
    // Lines keep one width in picture space, however steep the ground.
    let line = pulseMean(height, min(0.007 * shorterSide(u.resolution) * window, 0.5), window) * (0.4 + 0.6 * levels.x);
    let level = select(select(levels.x, terrace, u.style == TERRACES), line, u.style == CONTOURS);
    return vec4f(select(mix(u.lowColor, u.highColor, level), vec3f(levels, 0.5), u.style == RED_GREEN), 1.0);
}

// Weft's shared code comes in angle brackets, and files of your own in quotes: #include "shapes.wgsl"
#include <noise>
#include <oklab>

// Members get their values by name: from the definition's globals, or from Weft, as the last two do.
struct Uniforms {
    low: vec3f,
    scale: f32,
    high: vec3f,
    terraces: f32,
    seed: i32,
    time: f32,
    resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // The origin is the centre and the shorter side is 1 long, so the look holds at any size.
    let point = pixelToPoint(position.xy, u.resolution) * u.scale;

    // Time goes from 0 to 1 and starts again. What moves in a circle loops without a jump.
    let clock = heading(TAU * u.time);
    let bend = simplexNoise(point * 0.7 + 3.1, u.seed + 1, clock);
    let height = (0.5 + 0.42 * simplexNoise(point + 0.25 * bend, u.seed, clock).x) * u.terraces;

    // fwidth is the change from one pixel to the next, which makes an edge one pixel soft.
    let rise = fract(height);
    let edge = saturate((1.0 - rise) / max(fwidth(height), 1e-6));
    let level = (floor(height) + 1.0 - edge) / u.terraces;
    let shadow = 1.0 - 0.28 * rise * rise * rise * edge;

    let color = conesToSrgb(mix(srgbToCones(u.low), srgbToCones(u.high), saturate(level)));
    return vec4f(color * shadow, 1.0);
}

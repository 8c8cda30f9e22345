// Weft's shared code comes in angle brackets, and files of your own in quotes: #include "shapes.wgsl"
#include <noise>

// Members get their values by name: from the definition's globals, or from Weft, as the last two do.
struct Uniforms {
    ember: vec3f,
    amount: f32,
    scale: f32,
    time: f32,
    resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // A port with no wire reads as transparent black.
    let first = textureLoad(inputTex, vec2i(position.xy), 0);
    let second = textureLoad(tex, vec2i(position.xy), 0);

    // Time goes from 0 to 1 and starts again. What moves in a circle loops without a jump.
    let clock = heading(TAU * u.time);
    let point = pixelToPoint(position.xy, u.resolution) * u.scale;
    let grain = 0.7 * simplexNoise(point, 1, clock).x + 0.12 * simplexNoise(4.0 * point, 2, clock).x;

    // This is negative where the first picture has burnt away.
    let left = grain + 1.3 * (1.0 - 2.0 * u.amount);

    // Pictures are premultiplied, so a plain mix is right even where they are transparent.
    let mixed = mix(first, second, inside(left, 0.02));
    let glow = exp(-18.0 * abs(left)) * saturate(20.0 * u.amount * (1.0 - u.amount));
    return mix(mixed, vec4f(saturate(u.ember + 0.4 * glow * glow), 1.0), glow);
}

#include <regrade>

struct Uniforms {
    temperature: f32,
    tint: f32,
    neutral: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

// By Wien's law, each mired scales the light of a glowing body by exp(-c2 / wavelength). These are the
// exponents for 610, 550 and 465 nm.
const PER_MIRED = -14.388 / vec3f(610.0, 550.0, 465.0);

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let neutral = max(srgbToLinear(u.neutral), vec3f(0.002));
    let gains = exp(u.temperature * PER_MIRED - vec3f(0.0, 0.5 * u.tint, 0.0)) / neutral;
    let level = luma(neutral) / luma(neutral * gains);
    return regraded(pixel, linearToSrgb(srgbToLinear(fullColor(pixel)) * gains * level));
}

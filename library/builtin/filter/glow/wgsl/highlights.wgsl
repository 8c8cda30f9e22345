// Keeps the light above the threshold, at a quarter of the size.
#include <color>

struct Uniforms {
    resolution: vec2f,
    threshold: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

fn highlight(uv: vec2f) -> vec3f {
    let rgb = clamp(textureSampleLevel(inputTex, inputSampler, uv, 0.0).rgb, vec3f(0.0), vec3f(8.0));
    // The threshold is soft, so that a highlight swells as it brightens and does not pop.
    return srgbToLinear(rgb) * smoothstep(0.0, 0.25, maxChannel(rgb) - 1.1 * u.threshold + 0.1);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // Four bilinear taps cover all sixteen pixels, so that a thin line cannot slip between them.
    let size = max(floor(0.25 * u.resolution), vec2f(1.0));
    let low = (position.xy - 0.25) / size;
    let high = (position.xy + 0.25) / size;
    let sum = highlight(low) + highlight(vec2f(high.x, low.y)) + highlight(vec2f(low.x, high.y)) + highlight(high);
    return vec4f(0.25 * sum, 1.0);
}

#include <color>

struct Uniforms {
    resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var halo: texture_2d<f32>;
@group(0) @binding(3) var haloSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let light = textureSampleLevel(halo, haloSampler, position.xy / u.resolution, 0.0).rgb;

    // The pixel is lit as it looks over black, so a transparent ground gets the halo that a black one does.
    let before = srgbToLinear(pixel.rgb);
    let rgb = linearToSrgb(before + saturate(1.0 - before) * light);

    // Alpha takes the same share of its headroom as the channel that took most of its own.
    let gain = saturate(maxChannel((rgb - pixel.rgb) / max(1.0 - pixel.rgb, vec3f(0.01))));
    return vec4f(rgb, mix(pixel.a, 1.0, gain));
}

#include <color>

struct Uniforms {
    skyColor: vec3f,
    trail: f32,
    deltaTime: f32,
    frame: f32,
    transparent: i32,
    resetState: i32,
}
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var light: texture_2d<f32>;

// The share of its light that a trail keeps from one frame to the next.
fn kept() -> f32 {
    let step = select(1.0, 600.0 * u.deltaTime, u.deltaTime > 0.0);
    return clamp(exp2(-step / max(12.0 * u.trail * u.trail, 0.01)), 1e-6, 0.99);
}

// The blend scales what is there by this alpha.
@fragment
fn fade() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, select(kept(), 0.0, u.resetState != 0));
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // The light is a sum over frames, of which there are fewer at the start.
    let frames = (1.0 - pow(kept(), u.frame + 1.0)) / (1.0 - kept());
    let mean = min(textureLoad(light, vec2i(position.xy), 0).rgb, vec3f(60000.0)) / frames;
    // Like film, a bright colour spills into the other channels on its way to white.
    let shown = 1.0 - exp(-mean - 0.03 * maxChannel(mean));
    if u.transparent != 0 {
        let rgb = linearToSrgb(shown);
        return vec4f(rgb, maxChannel(rgb));
    }
    return vec4f(linearToSrgb(mix(srgbToLinear(u.skyColor), vec3f(1.0), shown)), 1.0);
}

// Turns the state into a picture. It changes nothing, so the look can be reworked while the coral grows.
#include "state.wgsl"

struct Uniforms {
    tint: vec3f,
    resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var stateTex: texture_2d<f32>;

// The coral at any place, blended from the four nearest cells.
fn coralAt(place: vec2f) -> f32 {
    let corner = vec2i(floor(place));
    let share = fract(place);
    let below = mix(cellAt(stateTex, corner).y, cellAt(stateTex, corner + vec2i(1, 0)).y, share.x);
    let above = mix(cellAt(stateTex, corner + vec2i(0, 1)).y, cellAt(stateTex, corner + vec2i(1, 1)).y, share.x);
    return mix(below, above, share.y);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = position.xy / u.resolution * vec2f(textureDimensions(stateTex)) - 0.5;
    let coral = coralAt(place);
    let light = 0.85 + 2.2 * (coral - coralAt(place + vec2f(-0.7, 0.7)));
    let water = vec3f(0.02, 0.08, 0.16) + 0.9 * coral * vec3f(0.1, 0.7, 0.9);
    return vec4f(saturate(mix(water, u.tint * light, smoothstep(0.17, 0.23, coral))), 1.0);
}

// The feed and kill rates of each cell for this frame, and how much of the grower is sown there.
#include <chance>
#include <color>
#include <dish>
#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    frame: i32,
    preset: i32,
    feed: f32,
    kill: f32,
    variation: f32,
    detail: f32,
    seed: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var tex: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

// The cases follow the choices of the preset parameter.
fn chosenRates() -> vec2f {
    switch u.preset {
        case 0: { return vec2f(0.054, 0.0618); }
        case 1: { return vec2f(0.03, 0.0572); }
        case 2: { return vec2f(0.033, 0.0635); }
        case 3: { return vec2f(0.052, 0.0643); }
        case 4: { return vec2f(0.038, 0.0583); }
        case 5: { return vec2f(0.015, 0.049); }
        default: { return vec2f(u.feed, u.kill); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / (u.detail * vec2f(2.0, 1.0));
    let ground = u.variation * simplexNoise(uv * vec2f(3.4, 1.7) + 0.3, u.seed, heading(TAU * u.time));
    let guide = textureSampleLevel(tex, linearSampler, pointToUV(dishToPoint(uv, u.resolution), u.resolution), 0.0);
    let wired = any(textureDimensions(tex) > vec2u(1u));
    let darkness = 1.0 - luma(saturate(guide.rgb));
    let barren = select(0.0, 0.011 * darkness * darkness, wired);
    let spore = rareChance(position.xy / 5.0, u.seed + 1000 * u.frame) < 2e-5;
    return vec4f(chosenRates() + vec2f(0.004, 0.0035) * ground + vec2f(0.0, barren), select(0.0, 0.4, spore), 0.0);
}

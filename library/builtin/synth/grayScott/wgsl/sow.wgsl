// Sows a new or reset dish with blots of about the size that the pattern will have.
#include <noise>

struct Uniforms {
    frame: i32,
    seed: i32,
    resetState: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var chemicals: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let here = textureLoad(chemicals, vec2i(position.xy), 0);
    let blot = smoothstep(0.1, 0.6, simplexNoise(position.xy / 10.0, u.seed, vec2f(1.0, 0.0)).x);
    let fresh = u.resetState != 0 || u.frame == 0 || here.x == 0.0;
    return select(here, vec4f(mix(vec2f(0.85, 0.0), vec2f(0.35, 0.33), blot), 0.0, 0.0), fresh);
}

// Each particle leaves so much scent that its mean over the picture settles at 1.
#include <particles>

struct Uniforms {
    detail: f32,
    decay: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;

struct Mark {
    @builtin(position) clip: vec4f,
    @location(0) amount: f32,
}

@vertex
fn place(@builtin(vertex_index) number: u32) -> Mark {
    let xyz = textureLoad(xyzTex, particleTexel(xyzTex, number), 0);
    return Mark(particleClip(xyz.xy, xyz.w > 0.5), u.decay * u.detail * u.detail / particleCount(xyzTex));
}

@fragment
fn main(mark: Mark) -> @location(0) vec4f {
    return vec4f(mark.amount);
}

#include <color>
#include <particles>

struct Uniforms {
    resolution: vec2f,
    frame: i32,
    brightness: f32,
    trail: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;
@group(0) @binding(2) var velTex: texture_2d<f32>;
@group(0) @binding(3) var rgbaTex: texture_2d<f32>;

struct Speck {
    @builtin(position) clip: vec4f,
    @location(0) light: vec3f,
}

// The specks share out an amount of light that depends on neither their number, the size nor the trail.
// Each is drawn somewhere along its last move, so that fast ones leave no rows of dots.
@vertex
fn place(@builtin(vertex_index) number: u32) -> Speck {
    let particle = particleTexel(xyzTex, number);
    let xyz = textureLoad(xyzTex, particle, 0);
    let rgba = textureLoad(rgbaTex, particle, 0);
    let uv = xyz.xy - particleChances(particle, u.frame).x * textureLoad(velTex, particle, 0).xy;
    let share = u.resolution.x * u.resolution.y * (1.0 - trailKept(u.trail)) / particleCount(xyzTex);
    return Speck(particleClip(uv, xyz.w > 0.5), min(0.4 * u.brightness * share, 100.0) * rgba.a * srgbToLinear(rgba.rgb));
}

@fragment
fn main(speck: Speck) -> @location(0) vec4f {
    return vec4f(speck.light, 0.0);
}

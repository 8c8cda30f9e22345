#include <gaussian>
#include <picture>
#include <regrade>
#include "../../../common/wgsl/soften.wgsl"

struct Uniforms {
    resolution: vec2f,
    amount: f32,
    radius: f32,
    threshold: f32,
    halos: f32,
    color: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;

// The standard deviation of the blur, in pixels.
fn softening() -> f32 {
    return 0.01 * u.radius * shorterSide(u.resolution);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let rgb = fullColor(pixel);
    let difference = rgb - fullColor(widenColumns(source, position.xy, softening()));
    let detail = select(vec3f(luma(difference)), difference, u.color != 0);
    let added = u.amount * sign(detail) * max(abs(detail) - u.threshold, vec3f(0.0));
    return regraded(pixel, rgb + added / (1.0 + 12.0 * (1.0 - u.halos) * (1.0 - u.halos) * abs(added)));
}

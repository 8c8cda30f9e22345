#include <channel>

struct Uniforms {
    remove: i32,
    level: f32,
    softness: f32,
    unmix: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const LIGHT = 1;

// Measures from the ground that is removed, or turns such a measure back.
fn fromGround(rgb: vec3f) -> vec3f {
    return select(rgb, 1.0 - rgb, u.remove == LIGHT);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = heldPixel(inputTex, position.xy);
    let rgb = fromGround(straightColor(pixel));
    // To be unmixed, a pixel must be at least as opaque as its strongest channel.
    let value = select(luma(rgb), maxChannel(rgb), u.unmix != 0);
    let kept = saturate((value - u.level) / max(max(u.softness, min(fwidth(value), 0.1)), 1e-4));
    let own = select(rgb, rgb / max(max(kept, value), 1e-4), u.unmix != 0);
    return premultiply(fromGround(own), kept * pixel.a);
}

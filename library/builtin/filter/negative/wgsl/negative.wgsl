#include <color>

struct Uniforms {
    mode: i32,
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const LIGHTNESS = 1;
const HUES = 2;
const SOLARIZE = 3;
const ALPHA = 4;

fn inverted(rgb: vec3f) -> vec3f {
    let complement = maxChannel(rgb) + minChannel(rgb) - rgb;
    switch u.mode {
        case LIGHTNESS: { return 1.0 - complement; }
        case HUES: { return complement; }
        case SOLARIZE: { return 1.0 - abs(2.0 * rgb - 1.0); }
        case ALPHA: { return rgb; }
        default: { return 1.0 - rgb; }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let alpha = select(pixel.a, saturate(1.0 - pixel.a), u.mode == ALPHA);
    return mix(pixel, premultiply(inverted(straightColor(pixel)), alpha), u.amount);
}

#include <color>

@group(0) @binding(0) var textTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ink = textureLoad(textTex, vec2i(position.xy), 0);
    return premultiply(ink.rgb, ink.a);
}

// Adds one sample to the mean of those before it. Each is graded first, or one bright sample would fill its pixel.
#include <tone>

struct Uniforms { weight: f32, curve: i32, gain: f32 }
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var mean: texture_2d<f32>;
@group(0) @binding(2) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    let pixel = gradePixel(textureLoad(picture, at, 0), u.curve, u.gain);
    return select(mix(textureLoad(mean, at, 0), pixel, u.weight), pixel, u.weight == 1.0);
}

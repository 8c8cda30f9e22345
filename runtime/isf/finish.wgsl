// The last step of an exported file. It applies the tone, and gives the straight alpha that ISF has.
#include <tone>

struct Uniforms { resolution: vec2f, curve: i32, gain: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let c = gradePixel(textureSample(source, nearest, position.xy / u.resolution), u.curve, u.gain);
    // As in a picture file, the alpha is raised to any colour that is above it.
    let alpha = max(max(c.r, c.g), max(c.b, c.a));
    return vec4f(c.rgb / max(alpha, 1e-9), alpha);
}

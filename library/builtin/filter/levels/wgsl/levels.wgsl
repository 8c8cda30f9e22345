#include <regrade>

struct Uniforms {
    inBlack: f32,
    inWhite: f32,
    gamma: f32,
    outBlack: f32,
    outWhite: f32,
    channel: i32,
    clip: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let before = vec4f(fullColor(pixel), pixel.a);

    // Points that meet make a threshold, and points that cross make a negative.
    let span = u.inWhite - u.inBlack;
    let isThreshold = abs(span) < 1e-5;
    let ceiling = vec4f(vec3f(select(1e4, 1.0, u.clip != 0 || isThreshold)), 1.0);
    let stretched = clamp((before - u.inBlack) / select(span, 1e-5, isThreshold), vec4f(0.0), ceiling);
    let curved = select(pow(stretched, vec4f(1.0 / u.gamma)), vec4f(0.0), stretched <= vec4f(0.0));
    let leveled = mix(vec4f(u.outBlack), vec4f(u.outWhite), curved);

    // Channel 0 is the three colours; 1 to 4 are red, green, blue and alpha alone.
    let chosen = select(vec4i(1, 2, 3, 4), vec4i(0, 0, 0, 4), u.channel == 0) == vec4i(u.channel);
    let after = select(before, leveled, chosen);
    return select(withFullColor(pixel, after.rgb), premultiply(after.rgb, after.a), chosen.a);
}

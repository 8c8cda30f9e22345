#include <channel>

struct Uniforms {
    tones: f32,
    mode: i32,
    gamma: f32,
    softness: f32,
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const BRIGHTNESS = 1;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = heldPixel(inputTex, position.xy);
    let rgb = straightColor(pixel);
    let value = max(select(rgb, vec3f(maxChannel(rgb)), u.mode == BRIGHTNESS), vec3f(1e-9));

    let steps = max(u.tones - 1.0, 1.0);
    let place = pow(value, vec3f(1.0 / u.gamma)) * steps;
    // The riser is a pixel wide where the picture is smooth. The cap keeps grain from undoing the steps.
    let riser = max(min(fwidth(place), vec3f(0.5)), vec3f(max(u.softness, 1e-4)));
    let stepped = floor(place) + smoothstep(vec3f(0.0), vec3f(1.0), 0.5 + (fract(place) - 0.5) / riser);
    let toned = pow(clamp(stepped / steps, vec3f(1e-12), vec3f(1.0)), vec3f(u.gamma));
    return mix(pixel, premultiply(select(toned, toned * rgb / value, u.mode == BRIGHTNESS), pixel.a), u.amount);
}

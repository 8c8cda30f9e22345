#include <oklab>
#include <picture>
#include <regrade>

struct Uniforms {
    time: f32,
    hue: f32,
    saturation: f32,
    vibrance: f32,
    lightness: f32,
    range: f32,
    targetColor: vec3f,
    outside: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

// From the roots of the cone responses to lightness and two axes of colour, and back.
const TO_OKLAB = mat3x3f(
    0.2104543, 0.7936178, -0.0040720,
    1.9779985, -2.4285922, 0.4505937,
    0.0259040, 0.7827718, -0.8086758,
);
const FROM_OKLAB = mat3x3f(
    1.0, 0.3963378, 0.2158038,
    1.0, -0.1055613, -0.0638542,
    1.0, -0.0894842, -1.2914855,
);

// About the chroma of the strongest colours in sRGB.
const VIVID = 0.25;

// How much of the change a colour takes. Greys have no hue, so they lie outside any range.
fn selected(chroma: vec2f) -> f32 {
    if u.range >= 180.0 {
        return 1.0;
    }
    let aim = (srgbToCones(u.targetColor) * TO_OKLAB).yz;
    let away = 360.0 * abs(turnsOf(complexProduct(chroma, vec2f(aim.x, -aim.y))));
    let within = inside(away - u.range, 0.7 * min(u.range, 180.0 - u.range)) * smoothstep(0.0, 0.2 * VIVID, length(chroma));
    return select(within, 1.0 - within, u.outside != 0);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let rgb = fullColor(pixel);
    let peak = max(maxChannel(rgb), 1.0);
    let lab = srgbToCones(rgb / peak) * TO_OKLAB;

    let strength = (1.0 + u.saturation) * (1.0 + u.vibrance * saturate(1.0 - length(lab.yz) / VIVID));
    let chroma = rotate(lab.yz, radians(u.hue) + TAU * u.speed * u.time) * strength;
    let turned = conesToSrgb(vec3f(lab.x, chroma) * FROM_OKLAB) * peak;
    let changed = mix(turned, vec3f(step(0.0, u.lightness)), abs(u.lightness));
    return withFullColor(pixel, mix(rgb, changed, selected(lab.yz)));
}

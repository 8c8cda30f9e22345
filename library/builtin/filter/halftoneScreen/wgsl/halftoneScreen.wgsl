#include <color>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    pattern: i32,
    scale: f32,
    angle: f32,
    softness: f32,
    black: f32,
    inkColor: vec3f,
    paperColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const DOTS = 0;
const RINGS = 2;
const SINGLE = 1;

// How much of a pixel one ink covers, for a tone from 0 to 1 and a screen turned by some degrees.
fn printed(tone: f32, point: vec2f, turn: f32) -> f32 {
    let place = rotate(point, -radians(u.angle + turn)) * u.scale;
    let pixel = max(u.scale / shorterSide(u.resolution), 0.5 * u.softness);
    let lines = pulseMean(select(place.y, length(point) * u.scale + turn / 60.0, u.pattern == RINGS), tone, pixel);

    // Dots are the low ground of two crossed waves. This level floods a share `tone` of it, within 1%.
    let waves = sin(TAU * place);
    let ground = 0.5 - 0.25 * (cos(TAU * place.x) + cos(TAU * place.y));
    let least = min(tone, 1.0 - tone);
    let level = 0.5 + sign(tone - 0.5) * (0.5 - least * (1.571 - 1.142 * least));
    let edge = pixel * (0.25 * TAU * length(waves) + pixel) * saturate(12.0 * least) + 1e-5;
    let dots = mix(saturate(0.5 + (level - ground) / edge), tone, max(saturate(4.0 * pixel - 1.4), 1.0 - saturate(40.0 * least)));
    return select(lines, dots, u.pattern == DOTS);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let rgb = straightColor(pixel);
    let point = pixelToPoint(position.xy, u.resolution);
    if INKS == SINGLE {
        return premultiply(mix(u.paperColor, u.inkColor, printed(1.0 - luma(rgb), point, 0.0)), pixel.a);
    }
    let key = u.black * (1.0 - maxChannel(rgb));
    let tones = saturate(1.0 - rgb / max(1.0 - key, 1e-4));
    let colors = vec3f(printed(tones.r, point, -30.0), printed(tones.g, point, 30.0), printed(tones.b, point, -45.0));
    return premultiply(mix(u.paperColor * (1.0 - colors), u.inkColor, printed(key, point, 0.0)), pixel.a);
}

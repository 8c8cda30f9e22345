#include <color>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    lines: f32,
    scanlines: f32,
    bleed: f32,
    brightness: f32,
    mask: i32,
    maskDepth: f32,
    curvature: f32,
    vignette: f32,
    bezel: i32,
    hum: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const SLOTS = 1;
const DOTS = 2;

// The light of one scan line at an x of picture space. Light is taken as the square of the signal, as in a tube.
fn lineLight(x: f32, line: f32) -> vec4f {
    let uv = pointToUV(vec2f(x, (line + 0.5) / u.lines), u.resolution);
    let miss = vec2f(u.bleed / u.lines * shorterSide(u.resolution) / u.resolution.x, 0.0);
    let left = textureSampleLevel(inputTex, inputSampler, uv - miss, 0.0);
    let right = textureSampleLevel(inputTex, inputSampler, uv + miss, 0.0);
    let signal = saturate(mix(left, right, vec4f(0.9, 0.5, 0.1, 0.5)));
    return vec4f(signal.rgb * signal.rgb, signal.a);
}

// A beam's profile at a distance in lines. Its area is 1 however wide it is, and a bright one is wider.
fn beam(light: vec4f, away: f32, depth: f32) -> vec4f {
    let width = mix(vec4f(1.0), vec4f(0.42 + 0.3 * sqrt(light.rgb), 1.0), depth);
    return light * smoothstep(vec4f(0.0), vec4f(1.0), 1.0 - away / width) / width;
}

// How much of each colour the mask passes, with a mean of 1. `place` is in triads.
fn phosphors(place: vec2f, pixel: f32) -> vec3f {
    let row = 2.0 * place.y;
    let x = place.x + select(0.0, fract(0.5 * floor(row)), u.mask == DOTS);
    let stripes = 1.0 + cos(TAU * (x - vec3f(1.0, 3.0, 5.0) / 6.0));
    let bridges = pulseMean(select(row, place.y + fract(0.5 * floor(x)), u.mask == SLOTS) - 0.5, 0.8, 2.0 * pixel) / 0.8;
    return mix(vec3f(1.0), stripes * select(1.0, bridges, u.mask >= SLOTS), u.maskDepth * saturate(3.5 - 8.0 * pixel));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = placeToPoint(vec2f(1.0), u.resolution);
    let flat = pixelToPoint(position.xy, u.resolution);
    let point = flat * (1.0 + u.curvature * (0.02 + 0.3 * (flat * flat).yx / dot(corner, corner)));
    let pixel = u.lines / shorterSide(u.resolution);

    let row = point.y * u.lines - 0.5;
    let depth = u.scanlines * saturate(3.0 - 6.0 * pixel);
    let lit = beam(lineLight(point.x, floor(row)), fract(row), depth) + beam(lineLight(point.x, floor(row) + 1.0), 1.0 - fract(row), depth);
    let hum = 1.0 - 0.6 * u.hum * smoothstep(0.3, 1.0, cos(TAU * (0.5 * point.y / corner.y - u.speed * u.time)));
    let inset = saturate(1.0 - point * point / (corner * corner));
    let falloff = mix(1.0, sqrt(inset.x * inset.y), u.vignette);
    let rgb = saturate(u.brightness * sqrt(lit.rgb * phosphors(point * u.lines, pixel) * hum * falloff));

    let tube = saturate(0.5 - panelDistance(point, corner, 0.3 * u.curvature) * shorterSide(u.resolution));
    let alpha = max(saturate(lit.a), maxChannel(rgb));
    return mix(vec4f(0.0, 0.0, 0.0, f32(u.bezel)), vec4f(rgb, alpha), tube);
}

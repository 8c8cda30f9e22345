#include <color>
#include <edges>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    amount: f32,
    angle: f32,
    dispersion: f32,
    edges: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

const SLOPE = 0;
const LIGHTNESS = 1;

// Half the base over which a slope is measured, in picture space. A shorter one would show the
// steps of a 16-bit map.
const SLOPE_REACH = 0.004;

fn mapAt(point: vec2f) -> vec4f {
    return textureSampleLevel(tex, linearSampler, pointToUV(point, u.resolution), 0.0);
}

// Which way the picture moves at a point, and how far: up to about 1.
fn push(point: vec2f) -> vec2f {
    if MODE == SLOPE {
        let dx = vec2f(SLOPE_REACH, 0.0);
        let drop = vec2f(luma((mapAt(point - dx) - mapAt(point + dx)).rgb), luma((mapAt(point - dx.yx) - mapAt(point + dx.yx)).rgb));
        // Like the sideways part of a surface normal, it levels off however steep the map is.
        let slope = drop * (0.1 / SLOPE_REACH);
        return slope * inverseSqrt(1.0 + dot(slope, slope));
    }
    let map = mapAt(point);
    if MODE == LIGHTNESS {
        return vec2f(2.0 * luma(map.rgb) - map.a, 0.0);
    }
    return 2.0 * map.rg - map.a;
}

fn inputAt(point: vec2f) -> vec4f {
    return sampleBeyond(inputTex, linearSampler, pointToUV(point, u.resolution), u.edges);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let shift = 0.01 * u.amount * rotate(push(point), radians(u.angle));
    let green = inputAt(point - shift);
    if u.dispersion <= 0.0 {
        return green;
    }
    let red = inputAt(point - shift * (1.0 - 0.5 * u.dispersion));
    let blue = inputAt(point - shift * (1.0 + 0.5 * u.dispersion));
    return vec4f(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}

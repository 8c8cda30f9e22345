#include <color>
#include <footprint>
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
@group(0) @binding(4) var shifts: texture_2d<f32>;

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

// How far each pixel moves, in pixels.
@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let direction = rotate(push(pixelToPoint(position.xy, u.resolution)), radians(u.angle));
    return vec4f(0.01 * u.amount * shorterSide(u.resolution) * direction, 0.0, 1.0);
}

fn shiftAt(position: vec2f) -> vec2f {
    return textureLoad(shifts, vec2i(clamp(position, vec2f(0.0), u.resolution - 1.0)), 0).xy;
}

// How the shift changes over one pixel. A leap on one side only is a hard edge in the map, which stays a clean cut.
fn change(position: vec2f, axis: vec2f, shift: vec2f) -> vec2f {
    let ahead = shiftAt(position + axis) - shift;
    let behind = shift - shiftAt(position - axis);
    let mean = 0.5 * (ahead + behind);
    return mean * min(6.0 * min(length(ahead), length(behind)) / max(length(mean), 1e-6), 1.0);
}

// The input, moved by a share of a shift. The columns of `motion` are its changes along x and y, and the shift itself.
fn moved(position: vec2f, motion: mat3x2f, share: f32) -> vec4f {
    let across = (vec2f(1.0, 0.0) - share * motion[0]) / u.resolution;
    let upward = (vec2f(0.0, 1.0) - share * motion[1]) / u.resolution;
    return sampleFootprint(inputTex, linearSampler, (position - share * motion[2]) / u.resolution, across, upward, u.edges);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let shift = shiftAt(position.xy);
    let motion = mat3x2f(change(position.xy, vec2f(1.0, 0.0), shift), change(position.xy, vec2f(0.0, 1.0), shift), shift);
    let green = moved(position.xy, motion, 1.0);
    if u.dispersion <= 0.0 {
        return green;
    }
    let red = moved(position.xy, motion, 1.0 - 0.5 * u.dispersion);
    let blue = moved(position.xy, motion, 1.0 + 0.5 * u.dispersion);
    return vec4f(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}

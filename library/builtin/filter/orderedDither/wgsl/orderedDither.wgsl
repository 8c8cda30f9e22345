#include <chance>
#include <color>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    pattern: i32,
    size: f32,
    amount: f32,
    mode: i32,
    levels: f32,
    lowColor: vec3f,
    highColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const SCATTER = 1;
const LINES = 2;
const RANDOM = 3;
const DUOTONE = 1;

// The 8 by 8 Bayer matrix. The lowest bits of the coordinates decide the highest of the rank.
fn bayer(cell: vec2i) -> f32 {
    let bits = vec3u(0u, 1u, 2u);
    let digits = ((vec3i(cell.x ^ cell.y) >> bits) & vec3i(1)) * 2 + ((vec3i(cell.y) >> bits) & vec3i(1));
    return (f32(dot(digits, vec3i(16, 4, 1))) + 0.5) / 64.0;
}

// A number between 0 and 1 for each dot, spread evenly.
fn threshold(cell: vec2i) -> f32 {
    // The steps of scatter are the inverse of the plastic number and of its square, which never fall into step.
    let scatter = (f32((cell.x * 49471 + cell.y * 37345) & 0xffff) + 0.5) / 65536.0;
    let lines = zigzag(f32((cell.x - cell.y) & 7) / 4.0 + 0.0625);
    let random = chances(vec2f(cell), 0).x + 0.5 / 256.0;
    return select(select(select(bayer(cell), scatter, u.pattern == SCATTER), lines, u.pattern == LINES), random, u.pattern == RANDOM);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = max(round(0.01 * u.size * shorterSide(u.resolution)), 1.0);
    let cell = floor(position.xy / side);
    let pixel = textureSampleLevel(inputTex, inputSampler, (cell + 0.5) * side / u.resolution, 0.0);
    let rgb = straightColor(pixel);
    let steps = u.levels - 1.0;
    let stepped = floor(select(rgb, vec3f(luma(rgb)), u.mode == DUOTONE) * steps + mix(0.5, threshold(vec2i(cell)), u.amount)) / steps;
    return premultiply(select(stepped, mix(u.lowColor, u.highColor, stepped), u.mode == DUOTONE), pixel.a);
}

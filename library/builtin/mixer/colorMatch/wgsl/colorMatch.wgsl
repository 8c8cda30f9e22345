// The colours of each picture are summed up by their mean and their covariance in Oklab. The grade is an affine map
// that takes the one to the other.
#include <oklab>
#include <regrade>

struct Uniforms { mode: i32, lightness: f32, color: f32, hasSample: i32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var ownSums: texture_2d<f32>;
@group(0) @binding(3) var sampleSums: texture_2d<f32>;
@group(0) @binding(4) var wantedSums: texture_2d<f32>;
@group(0) @binding(5) var grade: texture_2d<f32>;

const AVERAGE = 0;
const CONTRAST = 1;

// A picture is looked at in TILES by TILES parts, and in TAPS by TAPS places in each, whatever its size.
const TILES = 12;
const TAPS = 12;

// This is added to each variance. It keeps a nearly flat picture from being stretched into noise.
const LEAST_VARIANCE = 1e-4;

const IDENTITY = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
const CONES_TO_LAB = mat3x3f(
    0.2104543, 1.9779985, 0.0259040,
    0.7936178, -2.4285922, 0.7827718,
    -0.0040720, 0.4505937, -0.8086758,
);

fn labOf(pixel: vec4f) -> vec3f {
    return CONES_TO_LAB * srgbToCones(straightColor(pixel));
}

// The sums over one tile. The target has three bands: the colours, their squares, and the products of their channels.
@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let band = i32(position.y) / TILES;
    let corner = vec2i(position.xy) % TILES * TAPS;
    let size = vec2i(textureDimensions(source));
    var sum = vec4f(0.0);
    for (var i = 0; i < TAPS * TAPS; i++) {
        let pixel = textureLoad(source, (2 * (corner + vec2i(i % TAPS, i / TAPS)) + 1) * size / (2 * TILES * TAPS), 0);
        let lab = labOf(pixel);
        let factor = select(select(lab.yzx, lab, band == 1), vec3f(1.0), band == 0);
        sum += saturate(pixel.a) * vec4f(lab * factor, 1.0);
    }
    return sum;
}

struct Colors { weight: f32, mean: vec3f, covariance: mat3x3f }

fn colorsOf(sums: texture_2d<f32>) -> Colors {
    var total = mat3x4f();
    for (var i = 0; i < TILES * TILES; i++) {
        let tile = vec2i(i % TILES, i / TILES);
        let band = vec2i(0, TILES);
        total += mat3x4f(
            textureLoad(sums, tile, 0), textureLoad(sums, tile + band, 0), textureLoad(sums, tile + 2 * band, 0));
    }
    let weight = max(total[0].w, 1e-6);
    let mean = total[0].xyz / weight;
    let own = max(total[1].xyz / weight - mean * mean, vec3f(0.0)) + LEAST_VARIANCE;
    let paired = select(total[2].xyz / weight - mean * mean.yzx, vec3f(0.0), u.mode == CONTRAST);
    let covariance = mat3x3f(own.x, paired.x, paired.z, paired.x, own.y, paired.y, paired.z, paired.y, own.z);
    return Colors(total[0].w, mean, covariance);
}

fn inverse(m: mat3x3f) -> mat3x3f {
    return transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

// The symmetric square root, by the iteration of Denman and Beavers. It converges soonest for values near 1.
fn squareRoot(covariance: mat3x3f) -> mat3x3f {
    var root = 400.0 * covariance;
    var reciprocal = IDENTITY;
    for (var i = 0; i < 8; i++) {
        let next = 0.5 * (root + inverse(reciprocal));
        reciprocal = 0.5 * (reciprocal + inverse(root));
        root = next;
    }
    return 0.05 * root;
}

// The four columns of the grade, which gives the change of a colour.
@fragment
fn fit(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var own = colorsOf(ownSums);
    if u.hasSample != 0 {
        own = colorsOf(sampleSums);
    }
    let wanted = colorsOf(wantedSums);
    var map = IDENTITY;
    if u.mode != AVERAGE {
        map = squareRoot(wanted.covariance) * inverse(squareRoot(own.covariance));
    }
    let change = map - IDENTITY;
    let columns = mat4x3f(change[0], change[1], change[2], wanted.mean - map * own.mean);
    return vec4f(columns[i32(position.x)] * saturate(min(own.weight, wanted.weight)), 0.0);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(source, vec2i(position.xy), 0);
    let columns = mat4x3f(
        textureLoad(grade, vec2i(0, 0), 0).xyz, textureLoad(grade, vec2i(1, 0), 0).xyz,
        textureLoad(grade, vec2i(2, 0), 0).xyz, textureLoad(grade, vec2i(3, 0), 0).xyz);
    let lab = labOf(pixel);
    let matched = lab + columns * vec4f(lab, 1.0) * vec3f(u.lightness, u.color, u.color);
    let beyondWhite = fullColor(pixel) - straightColor(pixel);
    return withFullColor(pixel, conesToSrgb(inverse(CONES_TO_LAB) * matched) + beyondWhite);
}

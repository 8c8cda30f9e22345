// The passes of `flow` in flow.js: the method of Lucas and Kanade on a pyramid, from its coarsest level to its finest.
// A texel of `frames` holds the present lightness, the earlier lightness, and the slope of the present one.
// Windows are compared without their means, so that a change of exposure is not taken for movement.
#include <color>
#include <footprint>
#include <picture>
#include <rows>

@group(0) @binding(0) var<uniform> targetSize: vec2f;
@group(0) @binding(1) var<uniform> resolution: vec2f;
@group(0) @binding(2) var<uniform> inherited: f32; // 0 at the coarsest level, which starts from no movement
@group(0) @binding(3) var linearSampler: sampler;
@group(0) @binding(4) var inputTex: texture_2d<f32>;
@group(0) @binding(5) var past: texture_2d<f32>;
@group(0) @binding(6) var frames: texture_2d<f32>;
@group(0) @binding(7) var coarser: texture_2d<f32>;
@group(0) @binding(8) var rough: texture_2d<f32>;
@group(0) @binding(9) var sameShot: texture_2d<f32>;

// The square of a slope that cannot be told from noise.
const FAINT = 2e-5;

fn read(picture: texture_2d<f32>, position: vec2f) -> vec4f {
    return textureSampleLevel(picture, linearSampler, position / targetSize, 0.0);
}

// Alpha counts too, so that a black shape on a transparent ground can be followed.
fn lightnessOf(picture: texture_2d<f32>, position: vec2f) -> f32 {
    let texel = 1.0 / targetSize;
    let pixel = sampleFootprint(
        picture, linearSampler, position * texel, vec2f(texel.x, 0.0), vec2f(0.0, texel.y), EDGES_HOLD);
    return min(luma(pixel.rgb), 2.0) + 0.25 * pixel.a;
}

@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(lightnessOf(inputTex, position.xy), lightnessOf(past, position.xy), 0.0, 0.0);
}

@fragment
fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let a = read(frames, position.xy + vec2f(-0.5, -0.5)).xy;
    let b = read(frames, position.xy + vec2f(0.5, -0.5)).xy;
    let c = read(frames, position.xy + vec2f(-0.5, 0.5)).xy;
    let d = read(frames, position.xy + vec2f(0.5, 0.5)).xy;
    return vec4f(0.25 * (a + b + c + d), 0.5 * (b.x + d.x - a.x - c.x), 0.5 * (c.x + d.x - a.x - b.x));
}

// How well a window matches the earlier frame after a movement.
struct Match {
    shift: vec2f,   // the movement, in texels
    error: f32,     // the variance of the difference
    detail: f32,    // the variance of the slopes
    step: vec2f,    // the change of the movement that would lessen the error most
}

// The window has `reach` taps on each side of its centre, and spans five texels.
fn matchAt(position: vec2f, shift: vec2f, reach: f32) -> Match {
    var means = vec3f(0.0);   // of the slopes and the difference
    var squares = vec3f(0.0);
    var products = vec3f(0.0);
    var total = 1e-6;
    for (var tap = vec2f(-reach); tap.y <= reach; tap = nextInRows(tap, vec2f(-reach), vec2f(reach))) {
        let place = position + tap * 2.0 / reach;
        let now = read(frames, place);
        let terms = vec3f(now.zw, read(frames, place - shift).y - now.x);
        // What lies beyond the edge of either frame hardly counts.
        let margins = min(min(place, place - shift), targetSize - max(place, place - shift));
        let weight = clamp(min(margins.x, margins.y) - 0.5, 0.001, 1.0);
        means += weight * terms;
        squares += weight * terms * terms;
        products += weight * terms * terms.yzx;
        total += weight;
    }
    means /= total;
    // Most of the mean is removed. The rest lets an even slope show its movement.
    squares = squares / total - 0.95 * means * means;
    products = products / total - 0.95 * means * means.yzx;
    let own = squares.xy + FAINT + 0.02 * (squares.x + squares.y) + 0.05 * squares.z;
    let step = (own.yx * products.zy - products.x * products.yz) / (own.x * own.y - products.x * products.x);
    return Match(shift, squares.z, squares.x + squares.y, step * min(1.5 / max(length(step), 1e-6), 1.0));
}

// The number of texels in one unit of the flow.
fn texelsPerPercent() -> vec2f {
    return 0.01 * shorterSide(resolution) * targetSize / resolution;
}

// The movement, how sure it is, and how sure a perfect match would have made it.
@fragment
fn search(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let scale = inherited * texelsPerPercent();
    // Beside a moving thing the coarser level is a blur of two movements, and a neighbour's fits better.
    var best = matchAt(position.xy, scale * read(coarser, position.xy).xy, 1.0);
    var side = vec2f(6.0, 0.0);
    for (var i = 0; i < 5; i++) {
        let shift = select(scale * read(coarser, position.xy + side).xy, vec2f(0.0), i == 4);
        if distance(shift, best.shift) > 0.5 && best.error > 2.0 * FAINT {
            let other = matchAt(position.xy, shift, 1.0);
            if other.error < 0.6 * best.error - FAINT {
                best = other;
            }
        }
        side = vec2f(-side.y, side.x);
    }
    best = matchAt(position.xy, best.shift, 2.0);
    for (var i = 0; i < 3 && length(best.step) > 0.02; i++) {
        let next = matchAt(position.xy, best.shift + best.step, 2.0);
        best.step *= 0.4;
        if next.error < 0.999 * best.error {
            best = next;
        }
    }
    let matched = (best.detail + 4.0 * FAINT) / (best.detail + 4.0 * FAINT + 4.0 * best.error);
    let detailed = best.detail / (best.detail + 5.0 * FAINT);
    return vec4f(best.shift / texelsPerPercent(), matched * detailed, detailed);
}

// Evens the flow out among neighbours of a like lightness, and lets the sure ones decide.
fn settled(position: vec2f) -> vec4f {
    let lightness = read(frames, position).x;
    var sum = vec3f(0.0);
    for (var tap = vec2f(-2.0); tap.y <= 2.0; tap = nextInRows(tap, vec2f(-2.0), vec2f(2.0))) {
        let place = position + 1.5 * tap;
        let other = read(rough, place);
        let unlike = read(frames, place).x - lightness;
        sum += (other.z * other.z + 1e-3) / (1.0 + 200.0 * unlike * unlike) * vec3f(other.xy, 1.0);
    }
    return vec4f(sum.xy / sum.z, read(rough, position).zw);
}

@fragment
fn settle(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return settled(position.xy);
}

// 1 if most of the detail was found in the earlier frame, and 0 if that frame shows something else.
@fragment
fn findCut() -> @location(0) vec4f {
    var sum = vec2f(0.0, 1e-3);
    for (var tap = vec2f(0.5); tap.y < 32.0; tap = nextInRows(tap, vec2f(0.5), vec2f(31.5))) {
        sum += read(rough, tap / 32.0).zw;
    }
    return vec4f(smoothstep(0.45, 0.55, sum.x / sum.y));
}

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return settled(position.xy) * textureLoad(sameShot, vec2i(0), 0).r;
}

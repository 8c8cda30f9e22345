// Fits one movement of the whole frame to the flow, and adds it to the shake.
#include <picture>
#include <rows>
#include "shake.wgsl"

struct Uniforms { resolution: vec2f, frame: i32, elapsed: f32, mode: i32, smoothness: f32, motion: i32, zoom: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var flow: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var path: texture_2d<f32>;
@group(0) @binding(4) var linearSampler: sampler;
@group(0) @binding(5) var<uniform> targetSize: vec2f;
@group(0) @binding(6) var frames: texture_2d<f32>;
@group(0) @binding(7) var firstView: texture_2d<f32>;

const SMOOTH = 0;
const GRID = 24.0; // the flow is read in this many places each way
const ROUNDS = 6;

struct Fit {
    shift: vec2f,
    turn: vec2f, // A point p came from p - shift - turn * p, as complex numbers.
    weight: f32, // how many places it rests on
}

// The least-squares fit to the part of the flow that is within about `tolerance` of an earlier fit.
fn refit(earlier: Fit, tolerance: f32) -> Fit {
    var means = vec4f(0.0); // of the places and their movements
    var moments = vec3f(0.0);
    var total = 1e-12;
    for (var tap = vec2f(1.0); tap.y <= GRID; tap = nextInRows(tap, vec2f(1.0), vec2f(GRID))) {
        let uv = tap / (GRID + 1.0);
        let point = pixelToPoint(uv * u.resolution, u.resolution);
        let measured = textureSampleLevel(flow, linearSampler, uv, 0.0);
        let movement = 0.01 * measured.xy;
        let sure = measured.z * measured.z * saturate(1.0 - textureSampleLevel(tex, linearSampler, uv, 0.0).a);
        let miss = (movement - earlier.shift - complexProduct(earlier.turn, point)) / tolerance;
        let weight = sure / pow(1.0 + dot(miss, miss), 2.0);
        means += weight * vec4f(point, movement);
        moments += weight * vec3f(complexProduct(movement, point * vec2f(1.0, -1.0)), dot(point, point));
        total += weight;
    }
    means /= total;
    moments = moments / total - vec3f(complexProduct(means.zw, means.xy * vec2f(1.0, -1.0)), dot(means.xy, means.xy));
    let turn = moments.xy / max(moments.z, 1e-3);
    return Fit(means.zw - complexProduct(turn, means.xy), turn, total);
}

// The fit to most of the flow. The tolerance narrows, so that whatever moves differently drops out.
fn robustFit() -> Fit {
    var fit = refit(Fit(), 1.0);
    let weight = fit.weight;
    for (var round = 0; round < ROUNDS; round++) {
        fit = refit(fit, 0.04 * exp2(-f32(round)));
    }
    return Fit(fit.shift, fit.turn, weight);
}

// A fit as a shake, which takes a point from where it was to where it is.
fn shakeOf(fit: Fit) -> vec4f {
    let backward = vec2f(1.0, 0.0) - fit.turn;
    let turn = vec4f(0.0, 0.0, -TAU * turnsOf(backward), -log(max(length(backward), 1e-3)));
    return vec4f(shaken(fit.shift, turn), turn.zw);
}

// One shake, and then another.
fn joined(first: vec4f, second: vec4f) -> vec4f {
    return vec4f(shaken(first.xy, second), first.z + second.z, clamp(first.w + second.w, -4.0, 4.0));
}

fn stored(texel: i32) -> vec4f {
    return textureLoad(path, vec2i(texel, 0), 0);
}

@fragment
fn follow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = i32(position.x);
    // A frame that is drawn again, after an edit, must not be counted twice.
    if u.frame > 0 && stored(STATUS).x == f32(u.frame) {
        return stored(texel);
    }
    // In the first frame and at a cut, no part of the flow is sure.
    let fit = robustFit();
    if u.frame == 0 || fit.weight < 1e-3 {
        return select(vec4f(0.0), vec4f(f32(u.frame), 1.0, 0.0, 0.0), texel == STATUS);
    }
    var shake = joined(stored(SHAKE), shakeOf(fit));
    var steady = vec4f(0.0);
    if u.mode == SMOOTH {
        // The view follows the camera on a damped spring, which leaves no lag in a steady pan. The spring stiffens as
        // the shake uses up the margin that the zoom gives.
        let margin = max(0.5 - 0.5 / u.zoom, 0.05);
        let used = (length(shake.xy) + 0.5 * length(corrected(shake, u.motion).zw)) / margin;
        let rate = (1.0 + 4.0 * pow(min(used, 3.0), 6.0)) / u.smoothness;
        let kept = exp(-rate * u.elapsed);
        shake -= stored(STEADY) * u.elapsed;
        steady = stored(STEADY) + shake * (1.0 - kept) * (1.0 - kept) / max(u.elapsed, 1e-6);
        shake *= kept * kept;
    }
    let texels = mat3x4f(shake, steady, vec4f(f32(u.frame), 0.0, 0.0, 0.0));
    return texels[texel];
}

// The lightness of the frame at a position of the steady view, and 1.
fn steadyView(position: vec2f) -> vec4f {
    let point = shaken(pixelToPoint(position / targetSize * u.resolution, u.resolution), stored(SHAKE));
    return vec4f(textureSampleLevel(frames, linearSampler, pointToUV(point, u.resolution), 0.0).x, 1.0, 0.0, 0.0);
}

// The texture is empty if the mode has just been chosen, or the size has changed.
@fragment
fn keepFirstView(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let first = textureLoad(firstView, vec2i(position.xy), 0);
    return select(first, steadyView(position.xy), stored(STATUS).y > 0.0 || first.y == 0.0);
}

@fragment
fn pairViews(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(steadyView(position.xy).x, textureLoad(firstView, vec2i(position.xy), 0).x, 0.0, 0.0);
}

// Here `flow` is the movement from the first view to the steady one. It is ignored once little of the first is left.
@fragment
fn removeDrift(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if i32(position.x) != SHAKE {
        return stored(i32(position.x));
    }
    let fit = robustFit();
    return joined(shakeOf(fit) * smoothstep(5.0, 20.0, fit.weight), stored(SHAKE));
}

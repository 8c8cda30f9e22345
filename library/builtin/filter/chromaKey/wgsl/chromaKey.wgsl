#include <color>
#include <picture>
#include "../../../common/wgsl/screen.wgsl"

struct Uniforms {
    resolution: vec2f,
    keyColor: vec3f,
    range: f32,
    shadows: f32,
    clearScreen: f32,
    solidSubject: f32,
    choke: f32,
    feather: f32,
    showMatte: i32,
    spill: f32,
    spillRange: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var matte: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let rgb = straightColor(textureLoad(inputTex, vec2i(position.xy), 0));
    // Shade scales every channel alike. The floor keeps the noise of dark parts from being keyed.
    let shade = clamp(maxChannel(rgb) / max(maxChannel(u.keyColor), 0.01), 0.2, 1.0);
    let share = screenShare(rgb, u.range) / mix(1.0, shade, u.shadows);
    let clear = 1.0 - 0.95 * u.clearScreen;
    return vec4f(saturate((clear - share) / (clear * (1.0 - 0.98 * u.solidSubject))));
}

fn matteAt(position: vec2f) -> f32 {
    return textureSampleLevel(matte, linearSampler, position / u.resolution, 0.0).r;
}

@fragment
fn tighten(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var least = matteAt(position.xy);
    var offset = vec2f(0.01 * u.choke * shorterSide(u.resolution), 0.0);
    for (var i = 0; i < select(0, 12, u.choke > 0.0); i++) {
        least = min(least, matteAt(position.xy + offset));
        offset = rotate(offset, TAU / 12.0);
    }
    return vec4f(least);
}

// The matte, faded inward from its edge so that none of the screen comes back. The taps fill a disc
// as the seeds of a sunflower do.
fn feathered(position: vec2f) -> f32 {
    let sharp = matteAt(position);
    let taps = select(0, 24, u.feather > 0.0);
    var sum = sharp;
    var spoke = vec2f(0.01 * u.feather * shorterSide(u.resolution), 0.0);
    for (var i = 0; i < taps; i++) {
        sum += matteAt(position + spoke * sqrt((f32(i) + 0.5) / 24.0));
        spoke = rotate(spoke, 2.3999632);
    }
    return clamp(2.0 * sum / f32(taps + 1) - sharp, 0.0, sharp);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let kept = feathered(position.xy);
    if u.showMatte != 0 {
        return vec4f(vec3f(kept * pixel.a), 1.0);
    }
    // Where the screen shows through it is subtracted, but never so far that a channel goes below 0.
    let rgb = straightColor(pixel);
    let through = min(min(screenShare(rgb, u.range), 1.0 - kept), min(minChannel(rgb / max(u.keyColor, vec3f(0.01)) + step(u.keyColor, vec3f(0.3))), 0.8));
    let subject = saturate((rgb - through * u.keyColor) / (1.0 - through));

    let clean = withoutSpill(subject, u.spill * screenShare(subject, u.spillRange), 0.5);
    return premultiply(saturate(clean), kept * pixel.a);
}

// Non-local means over the nearest grains, and then two wider bilateral passes for the blotches that are left.
#include <picture>
#include <regrade>
#include <rows>

struct Uniforms { resolution: vec2f, lightness: f32, color: f32, size: f32, detail: f32, showNoise: i32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;

fn pixelAt(position: vec2f) -> vec4f {
    return textureLoad(source, vec2i(clamp(position, vec2f(0.0), u.resolution - 1.0)), 0);
}

// The squares of the difference between two pixels, in lightness and in colour.
fn unlikeness(a: vec4f, b: vec4f) -> vec2f {
    let change = a - b;
    let light = luma(change.rgb);
    let chroma = change.rgb - light;
    return vec2f(light * light, dot(chroma, chroma) / 3.0) + change.a * change.a;
}

// The weighted mean of a square of taps that are `spacing` grains apart. `left` is the share of the noise that earlier
// passes have left, in lightness and in colour. With `patches`, a tap is judged together with its four neighbours.
fn smoothed(position: vec2f, reach: f32, spacing: f32, left: vec2f, patches: bool) -> vec4f {
    let grain = max(0.01 * u.size * shorterSide(u.resolution), 1.0);
    let side = vec2f(round(grain), 0.0);
    let noise = 0.01 * vec2f(u.lightness, u.color) * left;
    let falloff = 1.0 / (3.0 * noise * noise + 1e-10);
    // An edge in the lightness also stops the colours, and the reverse, but only a much stronger one.
    let loosest = 0.2 * min(falloff.x, falloff.y);

    let own = pixelAt(position);
    let around = mat4x4f(
        pixelAt(position + side), pixelAt(position - side), pixelAt(position + side.yx), pixelAt(position - side.yx));
    var lightSum = vec2f(0.0);
    var colorSum = vec4f(0.0);
    for (var tap = vec2f(-reach); tap.y <= reach; tap = nextInRows(tap, vec2f(-reach), vec2f(reach))) {
        let place = position + round(tap * spacing * grain);
        let pixel = pixelAt(place);
        var apart = unlikeness(own, pixel);
        if patches {
            apart += unlikeness(around[0], pixelAt(place + side)) + unlikeness(around[1], pixelAt(place - side));
            apart += unlikeness(around[2], pixelAt(place + side.yx)) + unlikeness(around[3], pixelAt(place - side.yx));
            apart /= 5.0;
        }
        let weights = exp(-apart * falloff - apart.yx * loosest - 0.5 * dot(tap, tap) / (reach * reach));
        let light = luma(pixel.rgb);
        lightSum += weights.x * vec2f(light, pixel.a);
        colorSum += weights.y * vec4f(pixel.rgb - light, pixel.a);
    }
    let rgb = lightSum.x / max(lightSum.y, 1e-6) + colorSum.rgb / max(colorSum.a, 1e-6);
    return select(own, regraded(own, rgb), own.a >= min(maxChannel(own.rgb), 1.0));
}

@fragment
fn fine(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return smoothed(position.xy, 2.0, 1.0, vec2f(1.0, 1.3), true);
}

@fragment
fn coarse(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return smoothed(position.xy, 2.0, 2.0, vec2f(0.35, 0.5), false);
}

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let clean = smoothed(position.xy, 1.0, 7.0, vec2f(0.1, 0.3), false);
    let grain = luma(pixel.rgb - clean.rgb) / coverage(pixel);
    let result = regraded(clean, fullColor(clean) + u.detail * grain);
    if u.showNoise != 0 {
        return vec4f(saturate(0.5 + 4.0 * (pixel.rgb - result.rgb)), 1.0);
    }
    return result;
}

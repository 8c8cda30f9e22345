// Placing a picture from a file, which has mip levels, in the frame.
#include <picture>

// The choices of a `fit` parameter, after 0, which shows all of the picture.
const FIT_FILL = 1;
const FIT_STRETCH = 2;
const FIT_ACTUAL = 3;

// Weft sets this where loading texels is faster than sampling them.
override PLACES_BY_LOADS: bool = false;

struct Placement {
    fit: i32,
    zoom: f32,
    // In percent of the shorter side.
    offset: vec2f,
    pixelated: bool,
}

// The texels of a picture that one pixel of the frame spans.
fn texelsPerPixel(size: vec2f, resolution: vec2f, fit: i32) -> vec2f {
    let ratio = select(size / resolution, vec2f(1.0), size == resolution);
    switch fit {
        case FIT_FILL: { return vec2f(min(ratio.x, ratio.y)); }
        case FIT_STRETCH: { return ratio; }
        case FIT_ACTUAL: { return vec2f(1.0); }
        default: { return vec2f(max(ratio.x, ratio.y)); }
    }
}

// The weighted sum of three texels of a row, or of four if `wide` is set.
fn weighedRow(picture: texture_2d<f32>, x: vec4i, y: i32, level: i32, weights: vec4f, wide: bool) -> vec4f {
    let sum = weights.x * textureLoad(picture, vec2i(x.x, y), level)
        + weights.y * textureLoad(picture, vec2i(x.y, y), level)
        + weights.z * textureLoad(picture, vec2i(x.z, y), level);
    if wide {
        return sum + weights.w * textureLoad(picture, vec2i(x.w, y), level);
    }
    return sum;
}

// The sum of linear samples at the corners of a box of one texel at most, or of two if `wide` is set. It uses loads.
fn loadCorners(picture: texture_2d<f32>, low: vec2f, high: vec2f, level: i32, wide: bool) -> vec4f {
    const STEPS = vec4f(0.0, 1.0, 2.0, 3.0);
    let read = min(level, i32(textureNumLevels(picture)) - 1);
    let size = vec2f(max(textureDimensions(picture) >> vec2u(u32(read)), vec2u(1u)));
    let first = floor(low * size - 0.5);
    let near = low * size - 0.5 - first;
    let far = min(high * size - 0.5 - first, vec2f(select(2.0, 3.0, wide)));
    let across = saturate(1.0 - abs(STEPS - near.x)) + saturate(1.0 - abs(STEPS - far.x));
    let down = saturate(1.0 - abs(STEPS - near.y)) + saturate(1.0 - abs(STEPS - far.y));
    let x = vec4i(clamp(first.x + STEPS, vec4f(0.0), vec4f(size.x - 1.0)));
    let y = vec4i(clamp(first.y + STEPS, vec4f(0.0), vec4f(size.y - 1.0)));
    let sum = down.x * weighedRow(picture, x, y.x, read, across, wide)
        + down.y * weighedRow(picture, x, y.y, read, across, wide)
        + down.z * weighedRow(picture, x, y.z, read, across, wide);
    if wide {
        return sum + down.w * weighedRow(picture, x, y.w, read, across, wide);
    }
    return sum;
}

// What a pixel shows of the picture. At 1:1 that is one texel, unfiltered.
fn samplePlaced(
    picture: texture_2d<f32>, linear: sampler, position: vec2f, resolution: vec2f, placement: Placement,
) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let span = texelsPerPixel(size, resolution, placement.fit) / nonZero(placement.zoom);
    let actual = all(span == vec2f(1.0));
    let corner = 0.5 * (resolution - size / span);
    let shift = 0.01 * placement.offset * shorterSide(resolution);
    let at = (position - select(corner, floor(corner), actual) - shift) * span;
    let within = saturate(min(at, size - at) / span + 0.5);
    let share = within.x * within.y;
    let longest = max(span.x, span.y);
    if (actual && all(shift == vec2f(0.0))) || (placement.pixelated && longest <= 1.0) {
        return share * textureLoad(picture, vec2i(clamp(at, vec2f(0.0), size - 0.5)), 0);
    }
    if longest <= 1.0 {
        return share * textureSampleLevel(picture, linear, at / size, 0.0);
    }
    // Four samples from a level that is twice as fine as the frame are sharper than one from the matching level.
    let level = max(log2(longest) - 1.0, 0.0);
    let reach = 0.25 * span * saturate(span - 1.0);
    if PLACES_BY_LOADS {
        let low = (at - abs(reach)) / size;
        let high = (at + abs(reach)) / size;
        let finer = loadCorners(picture, low, high, i32(level), true);
        if fract(level) == 0.0 {
            return 0.25 * share * finer;
        }
        return 0.25 * share * mix(finer, loadCorners(picture, low, high, i32(level) + 1, false), fract(level));
    }
    let other = vec2f(reach.x, -reach.y);
    return 0.25 * share * (textureSampleLevel(picture, linear, (at + reach) / size, level)
        + textureSampleLevel(picture, linear, (at - reach) / size, level)
        + textureSampleLevel(picture, linear, (at + other) / size, level)
        + textureSampleLevel(picture, linear, (at - other) / size, level));
}

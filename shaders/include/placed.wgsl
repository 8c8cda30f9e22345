// Placing a picture from a file, which has mip levels, in the frame.
#include <picture>

// The choices of a `fit` parameter, after 0, which shows all of the picture.
const FIT_FILL = 1;
const FIT_STRETCH = 2;
const FIT_ACTUAL = 3;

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
    let other = vec2f(reach.x, -reach.y);
    return 0.25 * share * (textureSampleLevel(picture, linear, (at + reach) / size, level)
        + textureSampleLevel(picture, linear, (at - reach) / size, level)
        + textureSampleLevel(picture, linear, (at + other) / size, level)
        + textureSampleLevel(picture, linear, (at - other) / size, level));
}

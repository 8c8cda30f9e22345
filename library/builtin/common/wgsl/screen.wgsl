// Measuring and removing the colour of a green or blue screen. A file that includes this one must declare `u.keyColor`.
#include <color>
#include <picture>

// The part of a colour that is not grey.
fn chromaOf(rgb: vec3f) -> vec3f {
    return rgb - (rgb.r + rgb.g + rgb.b) / 3.0;
}

// How much of the screen's chroma can be taken from a colour before its hue is `range` degrees from the
// screen's. It is 1 for the screen itself, and 0 for greys and for hues beyond the range.
fn screenShare(rgb: vec3f, range: f32) -> f32 {
    let key = chromaOf(u.keyColor);
    let chroma = chromaOf(rgb);
    let limit = heading(radians(range));
    return max(dot(chroma, key) - length(cross(chroma, key)) * limit.x / limit.y, 0.0) / max(dot(key, key), 1e-4);
}

// The light that a full measure of spill adds to a colour.
fn screenTinge() -> vec3f {
    return u.keyColor - minChannel(u.keyColor);
}

// A colour without `spilled` measures of the screen's light. `restore` is the share of that light's lightness that is
// given back as grey.
fn withoutSpill(rgb: vec3f, spilled: f32, restore: f32) -> vec3f {
    let clean = rgb - spilled * (screenTinge() - restore * luma(screenTinge()));

    // What is left of a colour that was mostly spill has a false hue, so it fades to grey.
    let left = length(chromaOf(clean)) + 1e-4;
    let own = left / (left + spilled * length(chromaOf(u.keyColor)));
    return mix(vec3f(luma(clean)), clean, own);
}

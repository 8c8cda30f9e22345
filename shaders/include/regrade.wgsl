// Changing a pixel's colour without losing what is brighter than white.
#include <color>

// A pixel's straight colour. Unlike straightColor, it may be above 1.
fn fullColor(pixel: vec4f) -> vec3f {
    return max(pixel.rgb, vec3f(0.0)) / coverage(pixel);
}

// The pixel with another straight colour, which is held only to what a texture can store.
fn withFullColor(pixel: vec4f, rgb: vec3f) -> vec4f {
    return vec4f(clamp(rgb, vec3f(0.0), vec3f(1e4)) * coverage(pixel), pixel.a);
}

// Like withFullColor, but the result passes white only as far as the pixel already did.
fn regraded(pixel: vec4f, rgb: vec3f) -> vec4f {
    return withFullColor(pixel, min(rgb, vec3f(max(maxChannel(pixel.rgb), 1.0))));
}

// Colour. Textures hold sRGB-encoded values with premultiplied alpha.

// The lightness of an encoded colour, by the Rec. 709 weights.
fn luma(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.2126, 0.7152, 0.0722));
}

// The greatest of red, green and blue.
fn maxChannel(rgb: vec3f) -> f32 {
    return max(rgb.r, max(rgb.g, rgb.b));
}

// The least of red, green and blue.
fn minChannel(rgb: vec3f) -> f32 {
    return min(rgb.r, min(rgb.g, rgb.b));
}

// The pixel of a straight colour and its opacity.
fn premultiply(rgb: vec3f, alpha: f32) -> vec4f {
    return vec4f(rgb * alpha, alpha);
}

// A pixel's straight colour, held to 0..1. A transparent pixel is black.
fn straightColor(pixel: vec4f) -> vec3f {
    return saturate(pixel.rgb / max(pixel.a, 1e-6));
}

// An encoded, straight colour as linear light.
fn srgbToLinear(rgb: vec3f) -> vec3f {
    let curved = pow((max(rgb, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
    return select(curved, rgb / 12.92, rgb <= vec3f(0.04045));
}

// The inverse of srgbToLinear.
fn linearToSrgb(rgb: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(rgb, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, rgb * 12.92, rgb <= vec3f(0.0031308));
}

// What a pixel's colour was multiplied by. Some effects write more colour than alpha, and dividing
// by their alpha would overflow, so the brightest channel counts too.
fn coverage(pixel: vec4f) -> f32 {
    return clamp(max(pixel.a, maxChannel(pixel.rgb)), 1e-6, 1.0);
}

// A pixel as premultiplied linear light, the form in which pixels can be averaged.
fn pixelToLinear(pixel: vec4f) -> vec4f {
    let share = coverage(pixel);
    return vec4f(srgbToLinear(pixel.rgb / share) * share, pixel.a);
}

// The inverse of pixelToLinear.
fn linearToPixel(light: vec4f) -> vec4f {
    let share = coverage(light);
    return vec4f(linearToSrgb(light.rgb / share) * share, light.a);
}

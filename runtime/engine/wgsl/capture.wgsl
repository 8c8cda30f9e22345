// Turns rows of the document's picture into rows of a file, texel for texel.
// ENCODING is the engine's Encoding, and Texel the type that its target takes. WIDTH and HEIGHT are the picture's.
// GRADED is set if there is a tone curve or an exposure: a CPU adapter pays even for a branch not taken.
#include <tone>

struct Uniforms {
    top: f32, // the row of the picture that is the target's first
    curve: i32,
    gain: f32,
}
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> u: Uniforms;

// straight undoes premultiplication for a file with that many steps of alpha, so that the file over
// black equals the viewer even where an effect wrote colour above its alpha.
fn straight(c: vec4f, steps: f32) -> vec4f {
    if (OPAQUE) {
        return vec4f(c.rgb, 1.0);
    }
    let stored = round(max(maxChannel(c.rgb), c.a) * steps) / steps;
    return select(vec4f(0.0), saturate(vec4f(c.rgb / stored, stored)), stored > 0.0);
}

// light returns a pixel as premultiplied linear light, which only a tone curve limits. NaN is 0.
fn light(pixel: vec4f) -> vec4f {
    let invalid = (bitcast<vec4u>(pixel) & vec4u(0x7fffffffu)) > vec4u(0x7f800000u);
    var c = clamp(select(pixel, vec4f(0.0), invalid), vec4f(vec3f(-65504.0), 0.0), vec4f(vec3f(65504.0), 1.0));
    var gain = u.gain;
    if (GRADED && u.curve != CURVE_NONE) {
        c = gradePixel(c, u.curve, gain);
        gain = 1.0;
    }
    let share = select(coverage(c), 1.0, OPAQUE);
    let rgb = clamp(gain * srgbToLinear(c.rgb / share) * share, vec3f(-65504.0), vec3f(65504.0));
    return vec4f(rgb, select(max(c.a, saturate(maxChannel(c.rgb))), 1.0, OPAQUE));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) Texel {
    // Texture row 0 is the bottom of the picture.
    let size = vec2i(textureDimensions(source));
    let at = vec2i((position.xy + vec2f(0.0, u.top)) * (vec2f(size) / vec2f(f32(WIDTH), f32(HEIGHT))));
    let pixel = textureLoad(source, vec2i(at.x, size.y - 1 - at.y), 0);
    if (ENCODING == 2) {
        return Texel(light(pixel));
    }
    var graded = select(vec4f(0.0), min(pixel, vec4f(1.0)), pixel > vec4f(0.0));
    if (GRADED) {
        graded = gradePixel(pixel, u.curve, u.gain);
    }
    if (ENCODING == 1) {
        let level = vec4u(round(straight(graded, 65535.0) * 65535.0));
        return Texel((level >> vec4u(8u)) | ((level & vec4u(255u)) << vec4u(8u)));
    }
    return Texel(straight(graded, 255.0));
}

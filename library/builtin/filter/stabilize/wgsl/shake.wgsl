// A shake is a shift in picture space, an angle in radians, and the logarithm of a scale.
#include <picture>

// The three texels of the texture `path`.
const SHAKE = 0;
const STEADY = 1; // the movement that is kept in each second
const STATUS = 2; // the number of the frame, and 1 if it has the first view

// Where a point of the steady view lies in the frame.
fn shaken(point: vec2f, shake: vec4f) -> vec2f {
    return rotate(point, shake.z) * exp(shake.w) + shake.xy;
}

// The parts of a shake that a choice of the parameter `motion` corrects.
fn corrected(shake: vec4f, motion: i32) -> vec4f {
    return shake * vec4f(1.0, 1.0, f32(motion >= 1), f32(motion >= 2));
}

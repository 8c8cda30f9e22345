// The tone curves of a project, and its exposure.
#include <color>

const CURVE_NONE = 0;
const CURVE_SOFT = 1;
const CURVE_REINHARD = 2;
const CURVE_FILMIC = 3;

// Brings linear light into 0..1.
fn toneCurve(light: vec3f, curve: i32) -> vec3f {
    let peak = max(maxChannel(light), 1e-6);
    if curve == CURVE_SOFT && peak > 0.6 {
        // Above 0.6 the curve bends smoothly away from the straight line, and colours grow paler as it flattens.
        let level = 1.0 - 0.16 / (peak - 0.2);
        return mix(vec3f(level), light * level / peak, 1.0 / (1.0 + 0.2 * (peak - level)));
    }
    if curve == CURVE_REINHARD {
        return light / (1.0 + peak);
    }
    if curve == CURVE_FILMIC {
        // An S-curve in each channel, x^c / (x^c + k), where k is chosen so that middle grey does not change.
        let raised = pow(max(light, vec3f(1e-9)), vec3f(1.5));
        return raised / (raised + 0.3479);
    }
    return saturate(light);
}

// A pixel as it leaves the engine. gain multiplies its light; what is negative or NaN counts as 0.
fn gradePixel(pixel: vec4f, curve: i32, gain: f32) -> vec4f {
    let held = select(vec4f(0.0), min(pixel, vec4f(vec3f(65504.0), 1.0)), pixel > vec4f(0.0));
    if curve == CURVE_NONE && gain == 1.0 {
        return min(held, vec4f(1.0));
    }
    let share = coverage(held);
    return vec4f(linearToSrgb(toneCurve(gain * srgbToLinear(held.rgb / share), curve)) * share, held.a);
}

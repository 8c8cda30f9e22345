// Mixing in Oklab, Björn Ottosson's colour space in which equal steps look equal.
#include <color>

// The cube roots of the cone responses. Oklab is a linear map of these, so a weighted mean of them
// is the same colour as that mean in Oklab.
fn srgbToCones(rgb: vec3f) -> vec3f {
    let cones = srgbToLinear(rgb) * mat3x3f(
        0.4122215, 0.5363325, 0.0514460,
        0.2119035, 0.6806995, 0.1073970,
        0.0883025, 0.2817188, 0.6299787,
    );
    return pow(max(cones, vec3f(1e-12)), vec3f(1.0 / 3.0));
}

// The inverse of srgbToCones, clipped to the sRGB gamut.
fn conesToSrgb(roots: vec3f) -> vec3f {
    return linearToSrgb(saturate((roots * roots * roots) * mat3x3f(
        4.0767417, -3.3077116, 0.2309699,
        -1.2684380, 2.6097574, -0.3413194,
        -0.0041961, -0.7034186, 1.7076147,
    )));
}

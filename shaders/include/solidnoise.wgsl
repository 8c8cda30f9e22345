// Noise in three dimensions that evolves and loops, with a clock like that of <noise>.
#include <hash>

// One site's part in the noise: a slope in w, and in xyz a swirl about the same axis.
fn solidWavelet(site: vec3f, offset: vec3f, seed: i32, clock: vec2f) -> vec4f {
    let bits = hashCell(vec2i(site.xy), seed + 1013 * i32(site.z));
    let axis = signedBytes(bits).xyz * clock.x + signedBytes(bits * 0x9d4b2c67u).wzy * clock.y;
    let falloff = max(0.5 - dot(offset, offset), 0.0);
    return vec4f(cross(axis, offset), dot(axis, offset)) * (falloff * falloff * falloff);
}

// Simplex noise with a mean of 0, mostly between -1 and 1: a vector in xyz, and a number in w.
fn solidNoise(point: vec3f, seed: i32, clock: vec2f) -> vec4f {
    let cell = floor(point + dot(point, vec3f(1.0 / 3.0)));
    let offset = point - cell + dot(cell, vec3f(1.0 / 6.0));
    // The tetrahedron's corners are reached by a step along each axis, largest offset first.
    let rank = step(offset.yzx, offset) + 1.0 - step(offset, offset.zxy);
    let second = step(vec3f(1.5), rank);
    let third = step(vec3f(0.5), rank);
    return 42.0 * (solidWavelet(cell, offset, seed, clock)
        + solidWavelet(cell + second, offset - second + 1.0 / 6.0, seed, clock)
        + solidWavelet(cell + third, offset - third + 1.0 / 3.0, seed, clock)
        + solidWavelet(cell + 1.0, offset - 0.5, seed, clock));
}

// Where the next layer of fractal noise is read: twice as fine, and turned so that no two layers line up.
fn finerPoint(point: vec3f) -> vec3f {
    return vec3f(1.6 * point.y + 1.2 * point.z, 1.6 * point.z - 1.2 * point.y, 2.0 * point.x) + vec3f(0.37, 0.11, 0.73);
}

#include <warp>

struct Uniforms {
    resolution: vec2f,
    topLeft: vec2f,
    topRight: vec2f,
    bottomLeft: vec2f,
    bottomRight: vec2f,
    edges: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

// Twice the signed area of a triangle of homogeneous points.
fn area(a: vec3f, b: vec3f, c: vec3f) -> f32 {
    return dot(a, cross(b, c));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let a = vec3f(u.bottomLeft, 1.0);
    let b = vec3f(u.bottomRight, 1.0);
    let c = vec3f(u.topRight, 1.0);
    let d = vec3f(u.topLeft, 1.0);
    // Weighted by the triangle of the other three, the corners form a parallelogram in space.
    let origin = a * area(b, c, d);
    let across = b * area(a, c, d) - origin;
    let upward = d * area(a, b, c) - origin;

    // Cramer's rule finds where the pixel's ray meets it. The sign puts the pinned picture in front.
    let ray = vec3f(2.0 * position.xy / u.resolution - 1.0, 1.0);
    let facing = sign(area(across, upward, origin) * (area(b, c, d) + area(a, b, d)));
    let hit = facing * vec3f(area(ray, upward, origin), area(across, ray, origin), area(across, upward, ray));
    let depth = max(hit.z, 1e-3 * length(hit.xy) + 1e-20);
    // The last pixels before the horizon hold too many copies to average, and fade out.
    let clear = saturate(hit.z / (3.0 * fwidth(hit.z) + 1e-20));
    return clear * sampleWarped(inputTex, inputSampler, hit.xy / depth, u.edges);
}

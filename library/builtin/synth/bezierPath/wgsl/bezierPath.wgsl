#include "../../../common/wgsl/paths.wgsl"

struct Uniforms {
    resolution: vec2f,
    feather: f32,
    color: vec3f,
    opacity: f32,
    strokeColor: vec3f,
    strokeOpacity: f32,
    strokeWidth: f32,
    corners: i32,
    trimStart: f32,
    trimEnd: f32,
    trimOffset: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

fn chosenStroke() -> PathStroke {
    // A line that is not trimmed has no offset, so that rounding cannot open a gap in it.
    let offset = select(u.trimOffset, 0.0, abs(u.trimEnd - u.trimStart) >= 1.0);
    return PathStroke(0.01 * u.strokeWidth, u.trimStart + offset, u.trimEnd + offset, u.corners == 1);
}

fn edgeReach(pixel: f32) -> f32 {
    return strokeReach(chosenStroke(), pixel);
}

fn coverageAt(point: vec2f, pixel: f32) -> vec2f {
    var stroked = 0.0;
    if (u.strokeWidth > 0.0) {
        stroked = pathStroke(path, chosenStroke(), point, pixel) * u.strokeOpacity;
    }
    return vec2f(pathCoverage(path, point, pixel) * (1.0 - stroked), stroked);
}

fn coverageAway(filled: f32) -> f32 {
    return filled;
}

fn paint(coverage: vec2f, position: vec2f) -> vec4f {
    return vec4f(u.color, 1.0) * u.opacity * coverage.x + vec4f(u.strokeColor, 1.0) * coverage.y;
}

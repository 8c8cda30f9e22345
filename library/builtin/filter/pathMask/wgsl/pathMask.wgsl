#include "../../../common/wgsl/paths.wgsl"

struct Uniforms {
    resolution: vec2f,
    feather: f32,
    expand: f32,
    invert: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(4) var inputTex: texture_2d<f32>;

fn edgeReach(pixel: f32) -> f32 {
    return 0.01 * abs(u.expand) + pixel;
}

fn coverageAt(point: vec2f, pixel: f32) -> vec2f {
    if (u.expand == 0.0) {
        return vec2f(coverageAway(pathCoverage(path, point, pixel)), 0.0);
    }
    let outside = pathSignedDistance(path, point, edgeReach(pixel)) - 0.01 * u.expand;
    return vec2f(coverageAway(saturate(0.5 - outside / pixel)), 0.0);
}

// Until a shape is closed the whole picture is kept, so that it can be seen while the first one is drawn.
fn coverageAway(filled: f32) -> f32 {
    let count = pathShapeCount(path);
    for (var i = 0; i < count; i++) {
        if (pathShape(path, i).closed) {
            return select(filled, 1.0 - filled, u.invert != 0);
        }
    }
    return 1.0;
}

fn paint(coverage: vec2f, position: vec2f) -> vec4f {
    return textureLoad(inputTex, vec2i(position), 0) * coverage.x;
}

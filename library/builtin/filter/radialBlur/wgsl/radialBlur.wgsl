#include <picture>
#include "../../../common/wgsl/streaking.wgsl"

struct Uniforms {
    resolution: vec2f,
    zoom: f32,
    spin: f32,
    centerX: f32,
    centerY: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

fn motion() -> Streak {
    return Streak(vec2f(0.0), 0.5 * (vec2f(u.centerX, u.centerY) + 1.0) * u.resolution, u.zoom, radians(u.spin));
}

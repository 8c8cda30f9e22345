#include <picture>
#include "../../../common/wgsl/streaking.wgsl"

struct Uniforms {
    resolution: vec2f,
    distance: f32,
    angle: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

fn motion() -> Streak {
    return Streak(0.01 * u.distance * shorterSide(u.resolution) * heading(radians(u.angle)), vec2f(0.0), 0.0, 0.0);
}

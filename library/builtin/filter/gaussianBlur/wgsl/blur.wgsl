#include <color>
#include <gaussian>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    radius: f32,
    axes: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;

const HORIZONTAL = 1;
const VERTICAL = 2;

// In pixels, along each axis.
fn sigma() -> vec2f {
    let blurred = vec2<bool>(u.axes != VERTICAL, u.axes != HORIZONTAL);
    return select(vec2f(0.0), vec2f(0.01 * u.radius * shorterSide(u.resolution)), blurred);
}

@fragment
fn across(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma().x);
}

@fragment
fn upward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, sigma());
}

@fragment
fn widen(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return linearToPixel(widenColumns(source, position.xy, sigma().x));
}

#include <placed>

struct Uniforms {
    resolution: vec2f,
    fit: i32,
    zoom: f32,
    moveX: f32,
    moveY: f32,
    pixelated: i32,
    renderScale: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var pictureSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // A picture at 1:1 has the project's pixels, even where fewer are drawn.
    let zoom = u.zoom * select(1.0, u.renderScale, u.fit == FIT_ACTUAL);
    let placement = Placement(u.fit, zoom, vec2f(u.moveX, u.moveY), u.pixelated != 0);
    return samplePlaced(picture, pictureSampler, position.xy, u.resolution, placement);
}

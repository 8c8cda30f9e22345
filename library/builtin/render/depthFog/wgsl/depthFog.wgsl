#include <color>
#include <geometry>

struct Uniforms {
    resolution: vec2f,
    density: f32,
    start: f32,
    color: vec3f,
    coverGround: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var geometry: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = pixelToLinear(textureLoad(inputTex, vec2i(position.xy), 0));
    let depth = depthAt(geometry, position.xy / u.resolution);
    let thickness = u.density * max(depth - u.start, 0.0);
    let fog = select(0.0, 1.0 - exp(-thickness * thickness), depth < FARTHEST || u.coverGround != 0);
    return linearToPixel(mix(light, vec4f(srgbToLinear(u.color), 1.0), fog));
}

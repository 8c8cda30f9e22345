#include <dish>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    gap: f32,
    rounding: f32,
    trail: f32,
    color: vec3f,
    trailColor: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var cells: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(cells));
    let place = pointToDish(pixelToPoint(position.xy, u.resolution), u.resolution) * size;
    let cell = walledCell(cells, vec2i(place));
    let glow = select(0.0, exp2(-cell.y / (0.01 + 8.0 * u.trail * u.trail)), u.trail > 0.0);
    let paint = select(premultiply(u.trailColor, glow), vec4f(u.color, 1.0), cell.x > 0.0);

    // Cells of a few pixels cannot show a shape, and are filled.
    let pixel = size.y / (dishExtent(u.resolution).y * shorterSide(u.resolution));
    let away = panelDistance(fract(place) - 0.5, vec2f(0.5 - 0.5 * u.gap), u.rounding);
    let shape = mix(saturate(0.5 - away / pixel), 1.0, saturate(4.0 * pixel - 1.0));
    return overGround(paint * shape, u.groundColor, u.groundOpacity);
}

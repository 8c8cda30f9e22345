// Draws each bird as a dart of linear light.
#include <color>
#include <picture>

struct Uniforms {
    firstColor: vec3f,
    count: f32,
    secondColor: vec3f,
    brightness: f32,
    thirdColor: vec3f,
    resolution: vec2f,
}
@group(0) @binding(0) var<uniform> u: Uniforms;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) light: vec3f,
}

@vertex
fn place(
    @builtin(vertex_index) corner: u32,
    @builtin(instance_index) bird: u32,
    @location(0) centre: vec2f,
    @location(1) velocity: vec2f,
) -> Corner {
    // Fewer birds are larger, and none is so thin as to slip between the pixels. Their light adds up to the same.
    let size = max(vec2f(0.007, 0.0016) * pow(1e5 / u.count, 0.3), vec2f(2.0, 1.0) / shorterSide(u.resolution));
    let ahead = velocity / max(length(velocity), 1e-6);
    let shape = select(vec2f(-0.5, f32(corner) - 0.5), vec2f(0.5, 0.0), corner == 2u);
    let point = centre + complexProduct(shape * size, ahead);

    let color = select(select(u.firstColor, u.secondColor, bird % 3u == 1u), u.thirdColor, bird % 3u == 2u);
    let glint = 0.25 + 0.75 * dot(velocity, velocity) * (1.0 + 0.6 * dot(ahead, vec2f(0.6, 0.8)));
    let light = srgbToLinear(color) * glint * u.brightness * 0.9 / (u.count * size.x * size.y);
    return Corner(vec4f((2.0 * pointToUV(point, u.resolution) - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), light);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.light, 0.0);
}

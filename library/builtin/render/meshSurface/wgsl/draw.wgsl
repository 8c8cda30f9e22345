// Records which triangle is in sight, at twice the size of the picture. All else is worked out once
// for each pixel, however many triangles lie over one another.
#include <meshes>

struct Uniforms { resolution: vec2f, time: f32, angle: f32, tilt: f32, distance: f32, zoom: f32, speed: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var meshPositions: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    // Counts from 1.
    @location(0) @interpolate(flat) triangle: f32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let camera = orbitCamera(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
    let position = textureLoad(meshPositions, cornerTexel(meshPositions, vertex, camera.eye), 0);
    return Corner(cornerClip(camera, position, u.resolution), f32(vertex / 3u + 1u));
}

@fragment
fn main(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.triangle);
}

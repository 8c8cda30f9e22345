// The mesh coloured by its normals, which is what its node shows.
#include <meshes>

struct Uniforms {
    resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var meshPositions: texture_2d<f32>;
@group(0) @binding(2) var meshNormals: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let camera = orbitCamera(25.0, 20.0, 3.5, 1.0);
    let texel = cornerTexel(meshPositions, vertex, camera.eye);
    let clip = cornerClip(camera, textureLoad(meshPositions, texel, 0), u.resolution);
    return Corner(clip, textureLoad(meshNormals, texel, 0).xyz);
}

@fragment
fn main(corner: Corner) -> @location(0) vec4f {
    return vec4f(saturate(0.5 + 0.5 * corner.normal), 1.0);
}

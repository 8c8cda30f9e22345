// A mesh coloured by its normals, which is what the node of a mesh source shows.
#include <meshes>

@group(0) @binding(0) var<uniform> resolution: vec2f;
@group(0) @binding(1) var meshPositions: texture_2d<f32>;
@group(0) @binding(2) var meshNormals: texture_2d<f32>;

struct PreviewCorner {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
}

fn previewCorner(vertex: u32) -> PreviewCorner {
    let camera = orbitCamera(25.0, 20.0, 3.5, 1.0);
    let texel = cornerTexel(meshPositions, vertex, camera.eye);
    let clip = cornerClip(camera, textureLoad(meshPositions, texel, 0), resolution);
    return PreviewCorner(clip, textureLoad(meshNormals, texel, 0).xyz);
}

fn previewColor(corner: PreviewCorner) -> vec4f {
    return vec4f(saturate(0.5 + 0.5 * corner.normal), 1.0);
}

// Records what is in sight at twice the size of the picture, to be lit once for each pixel.
#include <meshes>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    angle: f32,
    tilt: f32,
    distance: f32,
    zoom: f32,
    speed: f32,
    hasTexture: i32,
    faceted: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var meshPositions: texture_2d<f32>;
@group(0) @binding(2) var meshNormals: texture_2d<f32>;
@group(0) @binding(3) var meshUVs: texture_2d<f32>;
@group(0) @binding(4) var tex: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) fromEye: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Record {
    // The normal, and the distance from the eye.
    @location(0) facing: vec4f,
    // Alpha is 1 wherever the mesh is.
    @location(1) paint: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let camera = orbitCamera(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
    let texel = cornerTexel(meshPositions, vertex, camera.eye);
    let position = textureLoad(meshPositions, texel, 0);
    let normal = textureLoad(meshNormals, texel, 0).xyz;
    return Corner(cornerClip(camera, position, u.resolution), position.xyz - camera.eye, normal, textureLoad(meshUVs, texel, 0).xy);
}

@fragment
fn main(corner: Corner) -> Record {
    let plane = 1e6 * cross(dpdx(corner.fromEye), dpdy(corner.fromEye));
    let flat = faceForward(plane, corner.fromEye, plane);
    let normal = select(faceForward(corner.normal, -flat, corner.normal), flat, u.faceted != 0);
    var color = vec3f(1.0);
    if u.hasTexture != 0 {
        let pixel = textureSampleLevel(tex, linearSampler, corner.uv, 0.0);
        color = pixel.rgb + 1.0 - pixel.a;
    }
    return Record(vec4f(normalize(normal + 1e-9), length(corner.fromEye)), vec4f(color, 1.0));
}

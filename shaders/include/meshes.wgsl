// Meshes: textures of positions, normals and uvs with a texel for each corner of each triangle. A position's
// w is 1 if it is in use.
#include <stage>

// The texel of the corner with that number.
fn numberedTexel(positions: texture_2d<f32>, corner: u32) -> vec2i {
    let width = textureDimensions(positions).x;
    return vec2i(vec2u(corner % width, corner / width));
}

// The texel for a vertex of a draw. Back faces are culled, so a triangle that would be one is taken in reverse.
fn cornerTexel(positions: texture_2d<f32>, vertex: u32, eye: vec3f) -> vec2i {
    let first = vertex - vertex % 3u;
    let a = textureLoad(positions, numberedTexel(positions, first), 0).xyz;
    let b = textureLoad(positions, numberedTexel(positions, first + 1u), 0).xyz;
    let c = textureLoad(positions, numberedTexel(positions, first + 2u), 0).xyz;
    let facing = dot(cross(b - a, c - a), eye - a) > 0.0;
    return numberedTexel(positions, select(2u * first + 2u - vertex, vertex, facing));
}

// The clip position of a mesh's position, or one that draws nothing.
fn cornerClip(camera: Camera, position: vec4f, resolution: vec2f) -> vec4f {
    const NEAREST = 0.05;
    let seen = (position.xyz - camera.eye) * camera.axes;
    let across = 2.0 * camera.focalLength * seen.xy * shorterSide(resolution) / resolution;
    return select(vec4f(2.0, 2.0, 2.0, 1.0), vec4f(across.x, -across.y, -seen.z - NEAREST, -seen.z), position.w > 0.5);
}

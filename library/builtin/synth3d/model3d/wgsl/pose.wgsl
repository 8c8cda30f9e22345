// Applies the morph targets and the joints of a model's mesh, and gives its points and lines their size.
#include <objects>

struct Uniforms { object_radius: f32, pointSize: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var object_positions: texture_2d<f32>;
@group(0) @binding(2) var object_normals: texture_2d<f32>;
@group(0) @binding(3) var object_joints: texture_2d<f32>;
@group(0) @binding(4) var object_weights: texture_2d<f32>;
@group(0) @binding(5) var object_morphs: texture_2d<f32>;
@group(0) @binding(6) var object_pose: texture_2d<f32>;

fn morphed(vertex: i32) -> MeshVertex {
    var out = MeshVertex(listItem(object_positions, vertex), listItem(object_normals, vertex));
    let offsets = select(vec2i(0), vec2i(listItem(object_morphs, vertex).xy), hasList(object_morphs));
    for (var at = offsets.x; at < offsets.y; at += 2) {
        let offset = listItem(object_morphs, at);
        let weight = listItem(object_pose, i32(offset.w)).x;
        out.position += vec4f(weight * offset.xyz, 0.0);
        out.normal += weight * listItem(object_morphs, at + 1);
    }
    return out;
}

fn rowsAt(address: i32) -> mat3x4f {
    let at = address + vec3i(0, 1, 2);
    return mat3x4f(listItem(object_pose, at.x), listItem(object_pose, at.y), listItem(object_pose, at.z));
}

// The three rows of the matrix that moves a vertex.
fn blendedRows(vertex: i32) -> mat3x4f {
    let joints = vec4i(listItem(object_joints, vertex));
    let weights = listItem(object_weights, vertex);
    var rows = mat3x4f();
    for (var i = 0; i < 4; i++) {
        rows += weights[i] * rowsAt(joints[i]);
    }
    return rows;
}

@fragment
fn main(@builtin(position) position: vec4f) -> MeshVertex {
    let vertex = listIndex(position.xy);
    let own = morphed(vertex);
    var point = own.position.xyz;
    var normal = own.normal.xyz;
    if hasList(object_joints) {
        let rows = blendedRows(vertex);
        let axes = transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
        point = vec4f(point, 1.0) * rows;
        normal = select(1.0, -1.0, determinant(axes) < 0.0) * (cofactors(axes) * normal);
    }
    let grown = point + u.object_radius * u.pointSize * direction(normal);
    return meshVertex(grown, normal, vec2f(own.position.w, own.normal.w));
}

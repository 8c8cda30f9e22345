// The lists of an object in a 3D scene. A list is a texture with rows of OBJECT_ROW texels. One that an object lacks
// is a single transparent texel.

// The most texels in one row of a list.
const OBJECT_ROW = 1024;

// The texel with that index.
fn listItem(list: texture_2d<f32>, index: i32) -> vec4f {
    return textureLoad(list, vec2i(index % OBJECT_ROW, index / OBJECT_ROW), 0);
}

// The index of the item that a pass draws at a position.
fn listIndex(position: vec2f) -> i32 {
    return i32(position.x) + OBJECT_ROW * i32(position.y);
}

// Whether the object has the list.
fn hasList(list: texture_2d<f32>) -> bool {
    return textureDimensions(list).x > 1u;
}

// The vertex at a corner of a mesh, where each triangle has three corners.
fn cornerVertex(indices: texture_2d<f32>, corner: i32) -> i32 {
    if hasList(indices) {
        return i32(listItem(indices, corner).x);
    }
    return corner;
}

// One copy of an object. A copy whose axes are zero is not shown.
struct Instance {
    axes: mat3x3f,
    origin: vec3f,
    // A linear colour, premultiplied by how far it replaces the colour of the object.
    tint: vec4f,
}

// Axes that change nothing.
const IDENTITY = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);

// A copy takes four texels: the three rows of its matrix, and its tint.
fn instanceAt(copies: texture_2d<f32>, index: i32) -> Instance {
    if !hasList(copies) {
        return Instance(IDENTITY, vec3f(0.0), vec4f(0.0));
    }
    let x = listItem(copies, 4 * index);
    let y = listItem(copies, 4 * index + 1);
    let z = listItem(copies, 4 * index + 2);
    return Instance(transpose(mat3x3f(x.xyz, y.xyz, z.xyz)), vec3f(x.w, y.w, z.w), listItem(copies, 4 * index + 3));
}

// What the texel with that index holds of its copy.
fn instanceTexel(instance: Instance, index: i32) -> vec4f {
    let row = vec4f(vec4i(index % 4) == vec4i(0, 1, 2, 3));
    return vec4f(row.xyz * instance.axes, dot(row.xyz, instance.origin)) + row.w * instance.tint;
}

// Where a point of an object lies in one of its copies.
fn placedPoint(instance: Instance, point: vec3f) -> vec3f {
    return instance.axes * point + instance.origin;
}

// An inner copy as a part of an outer one.
fn nestedInstance(outer: Instance, inner: Instance) -> Instance {
    return Instance(
        outer.axes * inner.axes, placedPoint(outer, inner.origin), outer.tint + (1.0 - outer.tint.a) * inner.tint);
}

// The matrix that turns normals as `axes` turns points, but for their length.
fn cofactors(axes: mat3x3f) -> mat3x3f {
    return mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
}

// A vector with a length of 1, or upward for one that has no direction.
fn direction(vector: vec3f) -> vec3f {
    let longest = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
    return select(vec3f(0.0, 1.0, 0.0), normalize(vector / longest), longest > 1e-30);
}

// A turn about x, then y and then z, in radians.
fn eulerAxes(angles: vec3f) -> mat3x3f {
    let c = cos(angles);
    let s = sin(angles);
    return mat3x3f(c.z, s.z, 0.0, -s.z, c.z, 0.0, 0.0, 0.0, 1.0)
        * mat3x3f(c.y, 0.0, -s.y, 0.0, 1.0, 0.0, s.y, 0.0, c.y)
        * mat3x3f(1.0, 0.0, 0.0, 0.0, c.x, s.x, 0.0, -s.x, c.x);
}

// Axes whose third is `along`, which has a length of 1.
fn axesAround(along: vec3f) -> mat3x3f {
    let right = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, -1.0), abs(along.y) > 0.999), along));
    return mat3x3f(right, cross(along, right), along);
}

// The two lists of a mesh's vertices, as a pass draws them. The texture coordinates u and v are in their w.
struct MeshVertex {
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
}

// A vertex, whose normal may have any length.
fn meshVertex(position: vec3f, normal: vec3f, uv: vec2f) -> MeshVertex {
    return MeshVertex(vec4f(position, uv.x), vec4f(direction(normal), uv.y));
}

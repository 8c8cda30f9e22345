// Spreads places evenly over the triangles of some meshes, by inverting the running sum of their areas.
//
// A patch is one triangle of one copy of a mesh. The table has SIDE by SIDE cells, of which each mesh gets an equal
// range and deals its patches out among those. A place finds its cell by binary search, and then walks its patches.
// The areas are those of the meshes at rest, so that a place stays on its triangle while a mesh bends.
#include <color>
#include "../../../common/wgsl/evenChances.wgsl"
#include <objects>

struct Uniforms {
    object_color: vec3f,
    object_index: i32,
    object_cornerCount: i32,
    object_copyCount: i32,
    surfaceCount: i32,
    seed: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var object_positions: texture_2d<f32>;
@group(0) @binding(2) var object_restPositions: texture_2d<f32>;
@group(0) @binding(3) var object_normals: texture_2d<f32>;
@group(0) @binding(4) var object_colors: texture_2d<f32>;
@group(0) @binding(5) var object_indices: texture_2d<f32>;
@group(0) @binding(6) var object_copies: texture_2d<f32>;
@group(0) @binding(7) var object_colorMap: texture_2d<f32>;
@group(0) @binding(8) var areas: texture_2d<f32>;
@group(0) @binding(9) var cellSums: texture_2d<f32>; // the running sum along each row of the areas
@group(0) @binding(10) var rowSums: texture_2d<f32>; // one row, with the running sum of the rows

const SIDE = 128;
// A mesh that has more patches than this for each of its cells is stood for by a random choice of them.
const MOST_IN_CELL = 512;

fn cellsOfMesh() -> i32 {
    return SIDE * SIDE / max(u.surfaceCount, 1);
}

fn allPatches() -> f32 {
    return f32(u.object_cornerCount / 3) * f32(u.object_copyCount);
}

fn dealtPatches() -> i32 {
    return i32(min(allPatches(), f32(cellsOfMesh() * MOST_IN_CELL)));
}

struct Patch { vertices: vec3i, copy: Instance }

fn patchAt(index: i32) -> Patch {
    let triangles = max(u.object_cornerCount / 3, 1);
    var at = vec2i(index % triangles, index / triangles);
    if f32(dealtPatches()) < allPatches() {
        let chances = vec2u(hashCell(vec2i(index, 0), 1), hashCell(vec2i(index, 1), 1));
        at = vec2i(chances % vec2u(vec2i(triangles, u.object_copyCount)));
    }
    let vertices = vec3i(
        cornerVertex(object_indices, 3 * at.x),
        cornerVertex(object_indices, 3 * at.x + 1),
        cornerVertex(object_indices, 3 * at.x + 2));
    return Patch(vertices, instanceAt(object_copies, at.y));
}

fn cornersOf(list: texture_2d<f32>, vertices: vec3i) -> mat3x4f {
    return mat3x4f(listItem(list, vertices.x), listItem(list, vertices.y), listItem(list, vertices.z));
}

fn patchArea(index: i32) -> f32 {
    let at = patchAt(index);
    var corners = cornersOf(object_positions, at.vertices);
    if hasList(object_restPositions) {
        corners = cornersOf(object_restPositions, at.vertices);
    }
    let sides = at.copy.axes * mat2x3f((corners[1] - corners[0]).xyz, (corners[2] - corners[0]).xyz);
    return 0.5 * length(cross(sides[0], sides[1])) * allPatches() / f32(dealtPatches());
}

@fragment
fn empty() -> @location(0) vec4f {
    return vec4f(0.0);
}

@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = i32(position.x) + SIDE * i32(position.y);
    if cell / cellsOfMesh() != u.object_index {
        discard;
    }
    var area = 0.0;
    for (var i = cell % cellsOfMesh(); i < dealtPatches(); i += cellsOfMesh()) {
        area += patchArea(i);
    }
    return vec4f(area);
}

@fragment
fn sumCells(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var sum = 0.0;
    for (var x = 0; x <= i32(position.x); x++) {
        sum += textureLoad(areas, vec2i(x, i32(position.y)), 0).x;
    }
    return vec4f(sum);
}

@fragment
fn sumRows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var sum = 0.0;
    for (var y = 0; y <= i32(position.x); y++) {
        sum += textureLoad(cellSums, vec2i(SIDE - 1, y), 0).x;
    }
    return vec4f(sum);
}

// An entry of some running sums, and how far into that entry a share of their total lies, from 0 to 1.
struct Found { index: i32, share: f32 }

fn search(sums: texture_2d<f32>, row: i32, share: f32) -> Found {
    let wanted = min(share, 0.999999) * textureLoad(sums, vec2i(SIDE - 1, row), 0).x;
    var index = 0;
    var before = 0.0;
    for (var stride = SIDE / 2; stride > 0; stride /= 2) {
        let sum = textureLoad(sums, vec2i(index + stride - 1, row), 0).x;
        if sum <= wanted {
            index += stride;
            before = sum;
        }
    }
    return Found(index, (wanted - before) / max(textureLoad(sums, vec2i(index, row), 0).x - before, 1e-30));
}

fn colorAt(at: Patch, weights: vec3f, uv: vec2f) -> vec4f {
    var light = at.copy.tint.rgb + (1.0 - at.copy.tint.a) * srgbToLinear(u.object_color);
    if hasList(object_colors) {
        light *= (cornersOf(object_colors, at.vertices) * weights).rgb;
    }
    if hasList(object_colorMap) {
        let size = vec2i(textureDimensions(object_colorMap));
        let texel = min(vec2i(fract(uv) * vec2f(size)), size - 1);
        light *= srgbToLinear(straightColor(textureLoad(object_colorMap, texel, 0)));
    }
    return vec4f(linearToSrgb(saturate(light)), 1.0);
}

// The places follow the R2 sequence, so they cover the surface evenly, and stay where they are when more are added.
@fragment
fn place(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = listIndex(position.xy);
    let chance = evenChances(texel / 3, u.seed);
    let row = search(rowSums, 0, chance.x);
    let column = search(cellSums, row.index, row.share);
    let cell = column.index + SIDE * row.index;
    var rest = min(column.share, 0.999999) * textureLoad(areas, vec2i(column.index, row.index), 0).x;
    if cell / cellsOfMesh() != u.object_index || textureLoad(rowSums, vec2i(SIDE - 1, 0), 0).x == 0.0 {
        discard;
    }
    var index = cell % cellsOfMesh();
    var area = patchArea(index);
    for (; rest >= area && index + cellsOfMesh() < dealtPatches(); area = patchArea(index)) {
        rest -= area;
        index += cellsOfMesh();
    }
    let at = patchAt(index);
    let reach = sqrt(saturate(rest / max(area, 1e-30)));
    let weights = vec3f(1.0 - reach, reach * chance.y, reach * (1.0 - chance.y));
    let point = cornersOf(object_positions, at.vertices) * weights;
    let normal = cornersOf(object_normals, at.vertices) * weights;
    let mirrored = sign(determinant(at.copy.axes));
    switch texel % 3 {
        case 0: { return vec4f(placedPoint(at.copy, point.xyz), 1.0); }
        case 1: { return vec4f(direction(mirrored * (cofactors(at.copy.axes) * normal.xyz)), 0.0); }
        default: { return colorAt(at, weights, vec2f(point.w, normal.w)); }
    }
}

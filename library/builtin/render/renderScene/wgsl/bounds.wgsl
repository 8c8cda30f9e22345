// Finds the box around all that the scene shows. The left half of `extents` holds negated least corners and its right
// half greatest ones, so that blending joins both by taking the greater. w is 1 where there is a corner.
#include <objects>

struct Uniforms { object_vertexCount: i32, object_copyCount: i32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var object_positions: texture_2d<f32>;
@group(0) @binding(2) var object_copies: texture_2d<f32>;
@group(0) @binding(3) var extents: texture_2d<f32>;

const COLUMNS = 256;
const NOTHING = vec4f(-6e4, -6e4, -6e4, 0.0);
// A mesh with many copies is measured by at most this many of its vertices.
const MOST_VERTICES = 512;

// A vertex of a mesh, or a corner of the cube that a volume fills.
fn vertexAt(index: i32) -> vec3f {
    if hasList(object_positions) {
        return listItem(object_positions, index).xyz;
    }
    return 2.0 * vec3f((vec3i(index) >> vec3u(0u, 1u, 2u)) & vec3i(1)) - 1.0;
}

@fragment
fn empty() -> @location(0) vec4f {
    return NOTHING;
}

@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let column = i32(position.x) % COLUMNS;
    let side = select(-1.0, 1.0, i32(position.x) >= COLUMNS);
    var most = NOTHING;
    if u.object_vertexCount <= max(COLUMNS * MOST_VERTICES / max(u.object_copyCount, 1), 1) || u.object_copyCount == 1 {
        for (var i = column; i < u.object_copyCount * u.object_vertexCount; i += COLUMNS) {
            let instance = instanceAt(object_copies, i / u.object_vertexCount);
            if any(abs(instance.axes[0]) + abs(instance.axes[1]) + abs(instance.axes[2]) > vec3f(0.0)) {
                most = max(most, vec4f(side * placedPoint(instance, vertexAt(i % u.object_vertexCount)), 1.0));
            }
        }
        return min(most, vec4f(6e4));
    }
    var low = vertexAt(0);
    var high = low;
    for (var i = 0; i < u.object_vertexCount; i += u.object_vertexCount / MOST_VERTICES + 1) {
        low = min(low, vertexAt(i));
        high = max(high, vertexAt(i));
    }
    for (var i = column; i < u.object_copyCount; i += COLUMNS) {
        let instance = instanceAt(object_copies, i);
        let axes = instance.axes;
        let reach = mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (0.5 * (high - low));
        if any(reach > vec3f(0.0)) {
            most = max(most, vec4f(side * placedPoint(instance, 0.5 * (low + high)) + reach, 1.0));
        }
    }
    return min(most, vec4f(6e4));
}

// Gives two texels: the least corner and the greatest. For an empty scene they are those of the cube from -1 to 1.
@fragment
fn join(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var most = NOTHING;
    for (var column = 0; column < COLUMNS; column++) {
        most = max(most, textureLoad(extents, vec2i(i32(position.x) * COLUMNS + column, 0), 0));
    }
    return select(vec4f(1.0), most, most.w > 0.0) * select(-1.0, 1.0, position.x > 1.0);
}

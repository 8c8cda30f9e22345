// The table of lights, which has a row of four texels for each.
#include "../../../common/wgsl/views.wgsl"

const SUN = 1.0;
const SPOT = 2.0;
const POINT = 3.0;

struct Lamp {
    color: vec3f, // its strength on a surface that faces it, at a distance of 1 unless it is a sun
    kind: f32,
    position: vec3f,
    width: f32,   // the angular radius of a sun, or the radius of any other light
    back: vec3f,  // against the way that it shines
    firstMap: i32, // its first layer of the shadow maps, or -1
    cone: vec2f,  // the cosines of the angles at which a spot begins to fade, and has faded
}

fn lampAt(table: texture_2d<f32>, row: i32) -> Lamp {
    let color = textureLoad(table, vec2i(0, row), 0);
    let position = textureLoad(table, vec2i(1, row), 0);
    let back = textureLoad(table, vec2i(2, row), 0);
    let cone = textureLoad(table, vec2i(3, row), 0).xy;
    return Lamp(color.rgb, color.w, position.xyz, position.w, back.xyz, i32(back.w) - 1, cone);
}

fn lampTexel(lamp: Lamp, column: i32) -> vec4f {
    switch column {
        case 0: { return vec4f(lamp.color, lamp.kind); }
        case 1: { return vec4f(lamp.position, lamp.width); }
        case 2: { return vec4f(lamp.back, f32(lamp.firstMap + 1)); }
        default: { return vec4f(lamp.cone, 0.0, 0.0); }
    }
}

// A point light has a shadow map for each face of a cube: +x, +y, +z, -x, -y and -z.
fn cubeFace(way: vec3f) -> i32 {
    let size = abs(way);
    let axis = select(select(2, 1, size.y > size.z), 0, size.x > max(size.y, size.z));
    return axis + select(0, 3, way[axis] < 0.0);
}

// A light as it is seen from a point.
struct Beam { color: vec3f, toLamp: vec3f, width: f32 }

fn beamAt(lamp: Lamp, point: vec3f) -> Beam {
    if lamp.kind == SUN {
        return Beam(lamp.color, lamp.back, lamp.width);
    }
    let toLamp = direction(lamp.position - point);
    let away = max(distance(lamp.position, point), max(lamp.width, 0.01));
    let aimed = select(1.0, smoothstep(lamp.cone.y, lamp.cone.x, dot(toLamp, lamp.back)), lamp.kind == SPOT);
    return Beam(lamp.color * aimed / (away * away), toLamp, lamp.width / away);
}

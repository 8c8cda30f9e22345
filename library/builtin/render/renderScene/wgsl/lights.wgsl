// Fills the table of lights, and that of the views of their shadow maps. The point lights that cast shadows come first,
// and then the other lights that do.
#include <stage>
#include "lamps.wgsl"

struct Uniforms {
    lightCount: i32,
    pointCount: i32,
    mapCount: i32,
    keyAngle: f32,
    keyTilt: f32,
    keyStrength: f32,
    keySoftness: f32,
    firstRow: i32,
    object_index: i32,
    object_light: f32,
    object_color: vec3f,
    object_strength: f32,
    object_aim: vec3f,
    object_angle: f32,
    object_tilt: f32,
    object_distance: f32,
    object_softness: f32,
    object_cone: f32,
    object_feather: f32,
    object_shadows: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var camera: texture_2d<f32>;
@group(0) @binding(2) var bounds: texture_2d<f32>;
@group(0) @binding(3) var object_copies: texture_2d<f32>;
@group(0) @binding(4) var lights: texture_2d<f32>;

// The angular radius of a light at a softness of 1.
const SOFTEST = 0.5;

// The first shadow map of the light in a row, or -1 if there is no room for its maps.
fn firstMapOf(row: i32) -> i32 {
    let first = row + 5 * min(row, u.pointCount);
    return select(-1, first, first + select(1, 6, row < u.pointCount) <= u.mapCount);
}

// A sun's view takes in the whole scene. So does a spot's, if that is narrower than its cone.
fn lampView(lamp: Lamp, face: i32) -> View {
    let low = textureLoad(bounds, vec2i(0, 0), 0).xyz;
    let high = textureLoad(bounds, vec2i(1, 0), 0).xyz;
    let centre = 0.5 * (low + high);
    let radius = 0.51 * distance(low, high) + 1e-3;
    if lamp.kind == SUN {
        let axes = axesAround(lamp.back);
        let reach = 0.51 * (high - low) * mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2])) + 1e-3;
        return View(centre, axes, vec2f(1.0 / max(reach.x, reach.y)), radius);
    }
    if lamp.kind == POINT {
        let outward = vec3f(vec3i(face % 3) == vec3i(0, 1, 2)) * select(1.0, -1.0, face > 2);
        return View(lamp.position, axesAround(-outward), vec2f(1.0), 0.0);
    }
    let sine = min(radius / max(distance(lamp.position, centre), 1e-6), 1.0);
    let cosine = sqrt(1.0 - sine * sine);
    if cosine > lamp.cone.y {
        return View(lamp.position, axesAround(direction(lamp.position - centre)), vec2f(cosine / sine), 0.0);
    }
    let narrow = lamp.cone.y * inverseSqrt(max(1.0 - lamp.cone.y * lamp.cone.y, 1e-6));
    return View(lamp.position, axesAround(direction(lamp.back)), vec2f(0.9 * narrow), 0.0);
}

@fragment
fn shadowView(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let layer = i32(position.y);
    let row = select(layer - 5 * u.pointCount, layer / 6, layer < 6 * u.pointCount);
    return viewTexel(lampView(lampAt(lights, row), layer % 6), i32(position.x));
}

// Empties the table, or gives a scene with no lights a sun that goes round with the camera.
@fragment
fn keyLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if u.lightCount > 0 {
        return vec4f(0.0);
    }
    let back = levelAxes(viewAt(camera, 0)) * orbitAxes(u.keyAngle, u.keyTilt)[2];
    let color = u.keyStrength * vec3f(1.0, 0.94, 0.85);
    let lamp = Lamp(color, SUN, vec3f(0.0), SOFTEST * u.keySoftness, back, firstMapOf(0), vec2f(0.0));
    return lampTexel(lamp, i32(position.x));
}

// A light has its strength at the point that it is aimed at, or one unit away if that point is nearer.
@fragment
fn sceneLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if i32(position.y) != u.firstRow + u.object_index {
        discard;
    }
    let rig = instanceAt(object_copies, 0);
    let back = rig.axes * orbitAxes(u.object_angle, u.object_tilt)[2];
    let away = select(max(u.object_distance * length(back), 1.0), 1.0, u.object_light == SUN);
    let edge = radians(0.5 * u.object_cone);
    let lamp = Lamp(
        srgbToLinear(u.object_color) * u.object_strength * away * away,
        u.object_light,
        placedPoint(rig, u.object_aim) + u.object_distance * back,
        SOFTEST * u.object_softness,
        direction(back),
        select(-1, firstMapOf(i32(position.y)), u.object_shadows != 0.0),
        vec2f(cos(edge * (1.0 - u.object_feather)) + 1e-4, cos(edge)));
    return lampTexel(lamp, i32(position.x));
}

// Fills the table that holds the view of a 3D scene's camera.
#include <stage>
#include "views.wgsl"

struct Uniforms { resolution: vec2f, time: f32, speed: f32, angle: f32, tilt: f32, distance: f32, zoom: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var object_camera: texture_2d<f32>;
@group(0) @binding(2) var object_copies: texture_2d<f32>;

// `orbit` holds the angle, the tilt, the distance and the zoom. A parallel view shows the centre at the same size.
fn orbitView(orbit: vec4f, centre: vec3f, roll: f32, parallel: bool, rig: Instance) -> View {
    let camera = orbitCamera(orbit.x, orbit.y, orbit.z, orbit.w);
    let turned = rig.axes * camera.axes * eulerAxes(vec3f(0.0, 0.0, radians(roll)));
    let back = direction(turned[2]);
    let right = direction(cross(turned[1], back));
    let scale = 2.0 * camera.focalLength * shorterSide(u.resolution) / u.resolution;
    return View(
        placedPoint(rig, centre + camera.eye),
        mat3x3f(right, cross(back, right), back),
        scale / select(1.0, max(abs(orbit.z), 1e-3), parallel),
        select(0.0, 100.0, parallel));
}

// The camera of the node itself, for a scene that has none.
@fragment
fn ownCamera(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let orbit = vec4f(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
    let unmoved = Instance(IDENTITY, vec3f(0.0), vec4f(0.0));
    return viewTexel(orbitView(orbit, vec3f(0.0), 0.0, false, unmoved), i32(position.x));
}

@fragment
fn sceneCamera(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let aim = listItem(object_camera, 1);
    let parallel = listItem(object_camera, 2).x > 0.0;
    let view = orbitView(listItem(object_camera, 0), aim.xyz, aim.w, parallel, instanceAt(object_copies, 0));
    return viewTexel(view, i32(position.x));
}

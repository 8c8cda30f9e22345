// Writes the three texels of a camera's object_camera.

struct Uniforms {
    aim: vec3f,
    roll: f32,
    angle: f32,
    tilt: f32,
    distance: f32,
    zoom: f32,
    speed: f32,
    time: f32,
    parallel: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    switch i32(position.x) {
        case 0: { return vec4f(u.angle + 360.0 * fract(u.speed * u.time), u.tilt, u.distance, u.zoom); }
        case 1: { return vec4f(u.aim, u.roll); }
        default: { return vec4f(u.parallel, 0.0, 0.0, 0.0); }
    }
}

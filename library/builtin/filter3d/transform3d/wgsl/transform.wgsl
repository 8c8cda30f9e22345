// Transforms the copies of one object. Its vertices stay as they are.
#include <objects>
#include <picture>

struct Uniforms {
    shift: vec3f,
    scale: f32,
    turn: vec3f,
    speed: f32,
    stretch: vec3f,
    time: f32,
    pivot: vec3f,
    spinAxis: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var copies: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let spin = eulerAxes(TAU * fract(u.speed * u.time) * vec3f(vec3i(u.spinAxis) == vec3i(0, 1, 2)));
    let turned = spin * eulerAxes(radians(u.turn));
    let size = u.scale * u.stretch;
    let axes = mat3x3f(size.x * turned[0], size.y * turned[1], size.z * turned[2]);
    let transform = Instance(axes, u.shift + u.pivot - axes * u.pivot, vec4f(0.0));
    let texel = listIndex(position.xy);
    return instanceTexel(nestedInstance(transform, instanceAt(copies, texel / 4)), texel);
}

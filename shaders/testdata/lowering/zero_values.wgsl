// A zero vector may be part of a larger one.
struct Hit { normal: vec3f }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let none = vec3f();
    let hit = Hit();
    let ok = all(vec4f(none, 1) + vec4f(hit.normal, f32(one)) == vec4f(0, 0, 0, 2)) && -2147483648 / one < 0;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

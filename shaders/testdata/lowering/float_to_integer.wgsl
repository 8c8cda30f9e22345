// A float outside an integer's range becomes the nearest integer inside it.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let f = f32(one);
    let ok = u32(-5 * f) == 0 && i32(1e20 * f) > 2147483000 && i32(-2.7 * f) == -2 &&
        all(vec2u(vec2f(-f, 3.9 * f)) == vec2u(0, 3));
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

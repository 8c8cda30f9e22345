// An integer divided by zero is itself, and leaves no remainder. A remainder has the sign of the dividend.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let zero = one - 1;
    var v = vec2i(8, 9);
    v /= vec2i(zero, 3);
    var w = vec2i(-7, 7) * one;
    w %= 3 * one;
    let ok = all(w == vec2i(-1, 1)) && 7 / zero == 7 && 7 % zero == 0 && 7u / u32(zero) == 7 && 7u % u32(zero) == 0 &&
        -7 / (one + 1) == -3 && -7 % (one + 1) == -1 && all(v == vec2i(8, 3));
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

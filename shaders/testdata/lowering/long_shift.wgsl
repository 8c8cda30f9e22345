// A shift is by its right operand modulo 32.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = u32(sign(position.x)); // known only at run time
    let far = 33u;
    var v = vec2u(8, 8);
    v >>= vec2u(32, 34) * one;
    let ok = (one << far) == 2 && (3u << (32 * one)) == 3 && (3u << (one & 7)) == 6 && all(v == vec2u(8, 2));
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

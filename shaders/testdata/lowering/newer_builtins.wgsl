// Built-in functions that the bundled compiler lacks are supplied.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let bytes = 0xfe030201 * u32(one);
    let f = f32(one);
    let ok = all(unpack4xU8(bytes) == vec4u(1, 2, 3, 254)) && all(unpack4xI8(bytes) == vec4i(1, 2, 3, -2)) &&
        pack4xU8(vec4u(257, 2, 3, 254)) == bytes && pack4xI8(vec4i(1, 2, 3, -2)) == bytes &&
        pack4xU8Clamp(vec4u(300, 0, 0, 0)) == 255 && pack4xI8Clamp(vec4i(-300, 300, 0, 0)) == 0x7f80 &&
        dot4U8Packed(bytes, 0x01010101) == 260 && dot4I8Packed(bytes, 0x01010101) == 4 &&
        quantizeToF16(f * 1.0001) == 1 && all(quantizeToF16(vec3f(f * 2.0001)) == vec3f(2));
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

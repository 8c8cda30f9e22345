// A const may call built-in functions and multiply matrices.
const LIGHT = normalize(vec3f(0, 3, 4));
const TURN = mat2x2f(0, 1, -1, 0);
const BACK = TURN * TURN * vec2f(1, 2);
const ROW = vec2f(1, 2) * mat3x2f(1, 2, 3, 4, 5, 6);
const UP = cross(vec3(1, 0, 0), vec3(0, 1, 0));
const BITS = bitcast<u32>(1.0f) + countOneBits(7u);
const SIDE = u32(sqrt(16.0));

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let f = f32(one);
    let ok = distance(LIGHT * f, vec3f(0, 0.6, 0.8)) < 1e-6 && all(BACK * f == vec2f(-1, -2)) &&
        all(ROW == vec2f(f, 2) * mat3x2f(f, 2, 3, 4, 5, 6)) && UP.z == f && BITS == 0x3f800002 + u32(one) && SIDE == 4;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

// An array or matrix with no name may be indexed at run time.
fn multiples(n: i32) -> array<i32, 3> { return array(n, 2 * n, 3 * n); }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let m = mat2x2f(f32(one), 2, 3, 4);
    let ok = multiples(5)[one + 1] == 15 && array(one, 7)[u32(one)] == 7 && (m * 2)[one].x == 6;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

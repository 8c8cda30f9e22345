// An array or matrix parameter may be indexed at run time.
fn total(values: array<f32, 3>, n: i32) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < n; i++) {
        sum += values[i];
    }
    return sum;
}

fn column(m: mat2x2f, i: i32) -> vec2f { return m[i]; }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let ok = total(array(1, 2, 4), one + 1) == 3 && column(mat2x2f(1, 2, 3, 4), one).y == 4;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

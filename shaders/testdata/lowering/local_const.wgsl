// A const may stand inside a function, and may size an array.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    const N = 3;
    const HALF: f32 = 1.0 / 2;
    var cells: array<f32, N * 2>;
    for (var i = 0; i < N * 2; i++) {
        const STEP = HALF * 4;
        cells[i] = f32(i) * STEP;
    }
    let ok = cells[4 + one] == 10;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

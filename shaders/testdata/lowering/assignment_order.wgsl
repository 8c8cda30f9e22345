// A compound assignment reads its target before the right side runs.
var<private> cells: array<i32, 2>;
var<private> at: i32;

fn disturb() -> i32 {
    cells[0] = 100;
    at = 1;
    return 5;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    cells[0] = one;
    cells[at] += disturb();
    let ok = cells[0] == 6 && cells[1] == 0;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

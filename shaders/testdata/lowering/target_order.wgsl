// A call in the target of an assignment runs before the right-hand side is read.

var<private> divisor = 1;

fn next() -> i32 {
    divisor++;
    return 0;
}

@fragment
fn main() -> @location(0) vec4f {
    var cells = array(8, 8);
    cells[next()] /= divisor;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), cells[0] == 4);
}

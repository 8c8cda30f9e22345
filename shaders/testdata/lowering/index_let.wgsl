// An array or matrix in a let may be indexed at run time.
struct Pair { values: array<i32, 2> }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var sum = 0;
    for (var i = 0; i < 3; i++) {
        let steps = array(i, i * 10);
        let fixed = array(100, 200);
        var unwritten = array(1000, 2000);
        var written = array(0, 0);
        written[one] += 1;
        sum += steps[one] + fixed[one] + unwritten[one] + written[one];
    }
    let m = mat2x2f(1, 2, f32(one) * 3, 4);
    let pair = Pair(array(one, 9));
    let ok = sum == 6633 && m[one].x == 3 && pair.values[one] == 9;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

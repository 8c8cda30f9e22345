// A var without a value starts at zero in every iteration.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var sum = 0;
    for (var i = 0; i < 2 + one; i++) {
        var fresh: i32;
        var list: array<i32, 2>;
        fresh++;
        list[one]++;
        sum += fresh + list[1];
    }
    let ok = sum == 6;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

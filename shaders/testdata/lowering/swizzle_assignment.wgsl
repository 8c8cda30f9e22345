// Several components may be assigned at once.

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var v = vec4i(one, 2, 3, 4);
    v.xy = v.yx;
    v.ab *= 10;
    let ok = all(v == vec4i(2, 1, 30, 40));
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

// Without a vertex stage, uv runs from 0 to 1: with position in x, and against it in y.
@fragment
fn main(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let size = 1 / vec2f(dpdx(uv.x), -dpdy(uv.y));
    let ok = all(size > vec2f(0)) && distance(vec2f(uv.x, 1 - uv.y), position.xy / size) < 0.01;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

// A literal or const without a type takes the type that each use needs.
const THREE = 3;
const AXIS = vec2(1, 2);
var<private> gain = 2.5;

fn nothing() -> f32 { return 0; }
fn twice(x: u32) -> u32 { return x * 2; }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let x: f32 = 1;
    let f = f32(one);
    var v = vec2f(1, f) * 2 + AXIS;
    v /= 2;
    v.x = THREE;
    let ok = max(-f, 0) == nothing() && twice(THREE) == 6 && all(v == vec2(3, 2)) && x * THREE == 3 &&
        clamp(f * 5, 0, 2) == 2 && mix(0, 4, f / 2) == 2 && pow(f, 2) == 1 && select(1, 2.5, one > 0) == gain &&
        smoothstep(0, 1, f) == 1 && (1 << u32(one)) == 2 && 7 / 2 == 3 && (u32(one) | 0xfffffffe) == 4294967295;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

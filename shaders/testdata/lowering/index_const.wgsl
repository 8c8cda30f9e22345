// A const array or matrix may be indexed at run time.
struct Stop { at: f32, tint: vec3f }
const WEIGHTS = array(1, 2.5, 4);
const GRID = array(array(1, 2), array(3, 4));
const STOPS = array<Stop, 2>(Stop(0, vec3f()), Stop(1, vec3f(7, 8, 9)));
const BASIS = mat2x2f(1, 2, 3, 4);

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    const LOCAL = array<u32, 2>(5, 6);
    let ok = WEIGHTS[one] == 2.5 && GRID[one][one - 1] == 3 && GRID[0][one] == 2 && STOPS[one].tint[one] == 8 &&
        BASIS[one].x == 3 && LOCAL[one] == 6 && vec3(4, 5, 6)[one] == 5;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

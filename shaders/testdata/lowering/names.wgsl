// Names that the bundled compiler reserves, and names that hide others, still work.
struct Filter { mod: i32 }
const LIMIT = array(3, 4);

fn step(x: i32) -> i32 { return x + LIMIT[x]; }
fn clamp(x: f32) -> f32 { return x; }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let target = Filter(one);
    let größe = step(target.mod);
    let LIMIT = i32(clamp(2.5 * f32(one)));
    let texture_2d = u32(one);
    let max = 7u / texture_2d;
    let vec2f = vec2(0.5, f32(one));
    let ok = größe == 5 && LIMIT == 2 && max == 7 && vec2f.y == 1;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

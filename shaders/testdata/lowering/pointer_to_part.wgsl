// A pointer to a member or element may be passed to a function.
struct Walker { seed: u32, path: array<vec2f, 2> }
var<private> shared_walker: Walker;

fn next(seed: ptr<function, u32>) -> u32 {
    *seed += 2;
    return *seed;
}

fn nudge(p: ptr<function, vec2f>) { (*p).y += 1; }
fn reseed(seed: ptr<private, u32>) { *seed += 9; }
fn stride(w: ptr<function, Walker>, i: i32) { nudge(&(*w).path[i]); }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var w: Walker;
    let sum = w.seed + next(&w.seed) * 10 + next(&w.seed) * 100 + w.seed * 1000;
    var i = one;
    let last = &w.path[i];
    i = 0;
    nudge(last);
    stride(&w, one);
    reseed(&shared_walker.seed);
    let ok = sum == 4420 && w.path[1].y == 2 && w.path[0].y == 0 && shared_walker.seed == 9;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

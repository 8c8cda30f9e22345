// Branches on constants are resolved, keeping scopes and breaks.
const MODE = 2;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var x = 1;
    if MODE == 1 { x = 100; } else if MODE == 2 { let x = 5; _ = x; } else { x = 200; }
    for (var i = 0; i < 2; i++) {
        switch MODE {
            case 2 {
                if one > 0 { x += 1; break; }
                x = 300;
            }
            default { x = 400; }
        }
        switch MODE + 1 {
            case 2 { x = 500; }
            default { x += 10; break; }
        }
    }
    let zero = 0;
    let ok = x == 23 && (MODE == 2 || 1 / (MODE - 2) > 0) && one / zero == 1;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

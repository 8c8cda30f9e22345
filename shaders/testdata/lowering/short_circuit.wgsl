// The right side of && and || runs only when it decides the result, and in order.
var<private> count: i32;

fn bump() -> bool {
    count++;
    return true;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let skipped = one < 0 && bump();
    let known = one > 0 || bump();
    let order = vec3i(count, i32(one > 0 && bump()), count);
    var turns = 0;
    while turns < 3 && bump() {
        turns++;
    }
    if one > 0 {
        turns++;
    } else if one < 5 && bump() {
        turns = 0;
    }
    let ok = !skipped && known && all(order == vec3i(0, 1, 1)) && count == 4 && turns == 4;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

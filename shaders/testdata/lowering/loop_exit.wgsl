// Pixels leave a loop after different numbers of iterations, and each keeps the values that it left with.
fn term(i: i32) -> vec4f { return vec4f(sin(f32(i) + 1) * 0.4 + 0.5, 0.3, 0.2, 1); }

fn add(i: ptr<function, i32>, sum: ptr<function, vec4f>, n: i32) -> bool {
    *sum += term(*i);
    *i += 1;
    return *i < n;
}

fn by_return(n: i32) -> vec4f {
    var sum = vec4f(0);
    for (var i = 0; ; i++) {
        sum += term(i);
        if i + 1 >= n { return sum; }
    }
}

fn same(a: vec4f, b: vec4f) -> bool { return distance(a, b) < 0.001; }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let n = 1 + i32(position.x) % 5 + i32(position.y) % 3;
    var want = vec4f(0);
    for (var i = 0; i < n; i++) { want += term(i); } // this one is left as it is

    var by_break = vec4f(0);
    var i = 0;
    loop {
        by_break += term(i);
        i++;
        if i >= n { break; }
    }

    var by_call = vec4f(0);
    var j = 0;
    while add(&j, &by_call, n) {}

    let ok = same(by_break, want) && same(by_call, want) && same(by_return(n), want) && i == n && j == n;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

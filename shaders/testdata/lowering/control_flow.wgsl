// A function may end in a loop, and code may follow a jump.
fn first_square_over(n: i32) -> i32 {
    var i = 0;
    loop {
        if i * i > n { return i * i; }
        i++;
    }
}

fn early(n: i32) -> i32 {
    { return n; }
    return first_square_over(n);
}

fn name_of(n: u32) -> i32 {
    switch n {
        case 0, 1, { return 10; }
        case 2, default: { return 20; }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var odd = 0;
    var i = 0;
    loop {
        let next = i + one;
        if i % 2 == 0 { continue; }
        odd += i;
        continuing {
            i = next;
            break if i > 5;
        }
    }
    if one < 0 {
        discard;
        odd = 0;
    }
    let ok = first_square_over(9 * one) == 16 && early(one) == 1 && name_of(u32(one)) == 10 && odd == 9;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

// An override takes its default.
@id(7) override level: f32 = 2;
override doubled = level * 2;
override never: u32;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    let ok = doubled * f32(one) == 4;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

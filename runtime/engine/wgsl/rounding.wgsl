// Three quarters of the way from 1 to the next half float.
@fragment
fn main() -> @location(0) vec4f { return vec4f(1.0 + 0.75 / 1024.0); }

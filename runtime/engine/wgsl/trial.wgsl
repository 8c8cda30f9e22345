// A generator of middling cost, for comparing draws with compute passes.
@group(0) @binding(0) var<uniform> time: f32;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var c = position * 0.01 + time;
    for (var i = 0; i < 12; i++) {
        c = sin(c.yzwx * 1.7 + c) + c.zwxy * 0.3;
    }
    return c;
}

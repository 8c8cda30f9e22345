// A vertex stage may offer values that the fragment stage does not take.
struct Corner {
    @builtin(position) position: vec4f,
    @location(0) spare: vec3f,
    @location(1) @interpolate(flat, either) index: u32,
    @location(2) @interpolate(flat) green: f32,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> Corner {
    const POINTS = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3));
    return Corner(vec4f(POINTS[i], 0, 1), vec3f(), i, 1);
}

@fragment
fn main(@location(2) @interpolate(flat) green: f32) -> @location(0) vec4f {
    return vec4f(0, green, 0, 1);
}

// The vertex stage of a program that has none: one triangle that covers the target.

struct weft_Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn weft_triangle_uv(@builtin(vertex_index) index: u32) -> weft_Corner {
    let uv = vec2f(f32(index & 1u) * 2, f32(index & 2u));
    return weft_Corner(vec4f(uv * 2 - 1, 0, 1), uv);
}

@vertex
fn weft_triangle(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4 - 1, f32(index & 2u) * 2 - 1, 0, 1);
}

// The fragment stage of a draw that has only a depth attachment.
@fragment
fn weft_no_colour() {}

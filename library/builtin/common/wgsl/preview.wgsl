#include <meshpreview>

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> PreviewCorner { return previewCorner(vertex); }

@fragment
fn main(corner: PreviewCorner) -> @location(0) vec4f { return previewColor(corner); }

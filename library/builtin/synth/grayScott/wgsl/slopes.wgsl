// How much of the grower each cell has, and its slope.
#include <dish>

@group(0) @binding(0) var chemicals: texture_2d<f32>;

fn grower(cell: vec2i) -> f32 {
    return wrappedCell(chemicals, cell).y;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = vec2i(position.xy);
    let slope = vec2f(grower(cell + vec2i(1, 0)) - grower(cell - vec2i(1, 0)), grower(cell + vec2i(0, 1)) - grower(cell - vec2i(0, 1)));
    return vec4f(grower(cell), slope, 1.0);
}

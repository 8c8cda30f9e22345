// One step. Red is the food and green the grower.
#include <dish>

@group(0) @binding(0) var chemicals: texture_2d<f32>;
@group(0) @binding(1) var rates: texture_2d<f32>;

fn near(cell: vec2i, x: i32, y: i32) -> vec2f {
    return wrappedCell(chemicals, cell + vec2i(x, y)).xy;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = vec2i(position.xy);
    let here = textureLoad(chemicals, cell, 0).xy;
    let sides = near(cell, -1, 0) + near(cell, 1, 0) + near(cell, 0, -1) + near(cell, 0, 1);
    let corners = near(cell, -1, -1) + near(cell, 1, -1) + near(cell, -1, 1) + near(cell, 1, 1);
    let spread = (0.2 * sides + 0.05 * corners - here) * vec2f(0.8, 0.4);

    let rate = textureLoad(rates, cell, 0);
    let eaten = here.x * here.y * here.y;
    let next = here + spread + vec2f(rate.x * (1.0 - here.x) - eaten, eaten - (rate.x + rate.y) * here.y);
    // The floor keeps bare ground clear of the tiny numbers that are slow on a CPU.
    return vec4f(clamp(next, vec2f(1e-9, max(rate.z, 1e-9)), vec2f(1.0)), 0.0, 0.0);
}

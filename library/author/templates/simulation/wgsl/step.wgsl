// One step of the Gray-Scott model. The pass inspector shows the state, and marks any NaN in it.
#include <hash>
#include "state.wgsl"

struct Uniforms {
    feed: f32,
    decay: f32,
    resetState: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var stateTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = vec2i(position.xy);
    let here = cellAt(stateTex, place);
    if here.w == 0.0 || u.resetState != 0 {
        let seeded = hashCell(place / 5, 1) % 14u == 0u;
        return vec4f(1.0, f32(seeded), 0.0, 1.0);
    }

    // How far the neighbours' mean is from this cell, with the corners counting less.
    var spread = -here.xy;
    for (var i = 0; i < 4; i++) {
        let side = array(vec2i(1, 0), vec2i(0, 1), vec2i(-1, 0), vec2i(0, -1))[i];
        spread += 0.2 * cellAt(stateTex, place + side).xy;
        spread += 0.05 * cellAt(stateTex, place + side + vec2i(-side.y, side.x)).xy;
    }

    let eaten = here.x * here.y * here.y;
    let food = here.x + spread.x - eaten + u.feed * (1.0 - here.x);
    let coral = here.y + 0.5 * spread.y + eaten - (u.feed + u.decay) * here.y;
    return vec4f(saturate(food), saturate(coral), 0.0, 1.0);
}

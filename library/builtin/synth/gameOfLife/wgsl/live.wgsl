// Red is 1 for a living cell, green is the generations since it lived, and blue is the beat of the
// last generation, counted from 1 so that 0 means a new dish.
#include <chance>
#include <color>
#include <dish>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    frame: i32,
    rule: i32,
    rate: f32,
    sparks: f32,
    density: f32,
    seed: i32,
    resetState: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var cells: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

const BRAIN = 5;
const LONG_DEAD = 200.0;

// Bit n of x gives birth with n neighbours, and bit n of y survives with them. The cases follow the
// choices of the rule parameter.
fn chosenRule() -> vec2i {
    switch u.rule {
        case 0: { return vec2i(0x008, 0x00c); }
        case 1: { return vec2i(0x048, 0x00c); }
        case 2: { return vec2i(0x1c8, 0x1d8); }
        case 3: { return vec2i(0x008, 0x03e); }
        case 4: { return vec2i(0x008, 0x1f0); }
        default: { return vec2i(0x004, 0x000); }
    }
}

fn livesOn(cell: vec2i, here: vec4f) -> bool {
    var neighbors = -here.x;
    for (var i = 0; i < 9; i++) {
        neighbors += wrappedCell(cells, cell + vec2i(i % 3, i / 3) - 1).x;
    }
    let rule = chosenRule();
    let resting = u.rule == BRAIN && here.y == 1.0;
    return ((select(rule.x, rule.y, here.x > 0.0) >> u32(neighbors)) & 1) == 1 && !resting;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = vec2i(position.xy);
    let here = textureLoad(cells, cell, 0);
    // A cell stores the beat as a half float, so an animated rate must not count on for ever.
    let beat = 1.0 + floor(u.time * u.rate + 1e-3) % 1024.0;
    let seed = u.seed + 1000 * u.frame;
    let luck = chances(position.xy, seed);
    let sown = luck.x < u.density;
    if u.resetState != 0 || u.frame == 0 || here.z == 0.0 {
        return vec4f(select(vec2f(0.0, LONG_DEAD), vec2f(1.0, 0.0), sown), beat, 0.0);
    }

    let point = dishToPoint(position.xy / vec2f(textureDimensions(cells)), u.resolution);
    let guide = luma(textureSampleLevel(tex, linearSampler, pointToUV(point, u.resolution), 0.0).rgb);
    let sparked = rareChance(position.xy / 6.0, -1 - seed) < 0.01 * u.sparks * u.sparks;
    let alive = select(livesOn(cell, here), sown, sparked) || luck.y < 0.2 * guide * guide;
    let next = select(vec2f(0.0, min(here.y + 1.0, LONG_DEAD)), vec2f(1.0, 0.0), alive);
    return select(vec4f(next, beat, 0.0), here, beat == here.z);
}

// Random numbers for things that flicker, and still loop.
#include <hash>

// Four numbers from 0 to just under 1, for a cell of a grid.
fn chances(cell: vec2f, seed: i32) -> vec4f {
    return (signedBytes(hashCell(vec2i(floor(cell)), seed)) + 1.0) * (127.5 / 256.0);
}

// One number from 0 to just under 1, fine enough to pick rare events.
fn rareChance(cell: vec2f, seed: i32) -> f32 {
    return f32(i32(hashCell(vec2i(floor(cell)), seed) >> 8u)) / 16777216.0;
}

// Four numbers from -1 to 1 that wander smoothly along x, with about one turn in each unit.
fn wander(x: f32, seed: i32) -> vec4f {
    let cell = vec2i(i32(floor(x)), 0);
    return mix(
        signedBytes(hashCell(cell, seed)),
        signedBytes(hashCell(cell + vec2i(1, 0), seed)),
        smoothstep(0.0, 1.0, fract(x)));
}

// A seed that changes `rate` times in a loop, and not at the moment when the loop closes.
// The caller may add 0 to 15 to it, for further seeds that no other moment has.
fn flickerSeed(seed: i32, time: f32, rate: f32) -> i32 {
    return 16 * (seed + 1000 * (i32(time * rate + 0.5) % max(i32(rate), 1)));
}

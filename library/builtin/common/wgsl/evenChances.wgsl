#include <hash>

// A point of the R2 sequence. Any number of its first points cover the square from 0 to 1 evenly.
fn evenChances(index: i32, seed: i32) -> vec2f {
    let start = vec2u(hashCell(vec2i(0), seed), hashCell(vec2i(1), seed));
    return vec2f((start + vec2u(3242174889u, 2447445414u) * u32(index)) >> vec2u(8u)) / 16777216.0;
}

// What the effects that draw sound have in common.
#include <picture>

// A calm wave from -1 to 1 to show in silence, as `along` runs from 0 to 1. It repeats with each unit of `cycles`.
fn idleWave(along: f32, cycles: f32) -> f32 {
    let phases = along * vec3f(3.0, 5.0, 8.0) + cycles * vec3f(-1.0, 1.0, -2.0) + vec3f(0.0, 0.3, 0.1);
    return dot(vec3f(0.55, 0.3, 0.15), sin(TAU * phases));
}

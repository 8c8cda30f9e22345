// Reading a picture beyond its edges.
#include <picture>

// The choices of an `edges` parameter.
const EDGES_MIRROR = 0;
const EDGES_HOLD = 1;
const EDGES_REPEAT = 2;
const EDGES_TRANSPARENT = 3;

// The pixel at any texture coordinates, inside the picture or not.
fn sampleBeyond(picture: texture_2d<f32>, pictureSampler: sampler, uv: vec2f, edges: i32) -> vec4f {
    let mirrored = vec2f(zigzag(uv.x), zigzag(uv.y));
    let folded = select(select(uv, fract(uv), edges == EDGES_REPEAT), mirrored, edges == EDGES_MIRROR);
    let within = saturate((0.5 - abs(uv - 0.5)) * vec2f(textureDimensions(picture)) + 0.5);
    let share = select(1.0, within.x * within.y, edges == EDGES_TRANSPARENT);
    return textureSampleLevel(picture, pictureSampler, folded, 0.0) * share;
}

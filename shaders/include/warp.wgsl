// Reading a picture through a warp whose texture coordinates change smoothly from pixel to pixel.
#include <edges>
#include <footprint>

// The mean of the picture over what the pixel covers. A pixel that misses the picture takes one tap.
fn sampleWarped(picture: texture_2d<f32>, pictureSampler: sampler, uv: vec2f, edges: i32) -> vec4f {
    let across = dpdx(uv);
    let upward = dpdy(uv);
    let reach = select(1.0, 0.0, edges == EDGES_TRANSPARENT && any(abs(uv - 0.5) > 0.5 + abs(across) + abs(upward)));
    return sampleFootprint(picture, pictureSampler, uv, reach * across, reach * upward, edges);
}

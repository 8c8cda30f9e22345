// The passes of `softeningOf` in passes.js.
#include <picture>
#include "soften.wgsl"

struct Softening { resolution: vec2f, sigma: f32, factor: f32 }

@group(0) @binding(0) var<uniform> blur: Softening;
@group(0) @binding(1) var source: texture_2d<f32>;

fn softening() -> f32 {
    return blur.sigma * blur.factor * shorterSide(blur.resolution);
}

// Smooths the steps along the outlines of a 3D picture that has one sample in each pixel.
#include "antialias.wgsl"

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return antialiased(position.xy, 0.06, 0.5, 1.0);
}

#include <picture>

// In texels, for a fraction of the radius. The floor keeps the small texture's grid from showing.
fn sigma(blurred: texture_2d<f32>, radius: f32, fraction: f32) -> f32 {
    return max(0.01 * radius * fraction * shorterSide(vec2f(textureDimensions(blurred))), 0.7);
}

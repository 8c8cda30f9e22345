// An even blur along a path, whose cost does not depend on its length. Each of four passes fills the
// gaps between the five taps of the one before, which makes 625 taps out of 20.
//
// The file that includes this one declares fn travel(t: f32) -> mat3x2f, the affine map of pixel
// positions for t from -0.5 to 0.5. Travelling by a and then by b must equal travelling by a + b.

// The gap between the taps of each pass. The widest comes first, so that the others smooth what it
// finds beyond the edges.
const STREAK_GAPS = 1.0 / vec4f(5.0, 25.0, 125.0, 625.0);

fn streakTap(picture: texture_2d<f32>, linear: sampler, position: vec2f, t: f32) -> vec4f {
    return textureSampleLevel(picture, linear, travel(t) * vec3f(position, 1.0) / vec2f(textureDimensions(picture)), 0.0);
}

fn streakMean(picture: texture_2d<f32>, linear: sampler, position: vec2f, gap: f32) -> vec4f {
    return 0.2 * (textureLoad(picture, vec2i(position), 0)
        + streakTap(picture, linear, position, -gap) + streakTap(picture, linear, position, gap)
        + streakTap(picture, linear, position, -2.0 * gap) + streakTap(picture, linear, position, 2.0 * gap));
}

// Reading a picture as one number.
#include <color>

// `channel` is lightness, alpha, red, green or blue, from 0 to 4. A premultiplied pixel reads as it looks over black.
fn channelOf(pixel: vec4f, channel: i32) -> f32 {
    return select(dot(pixel, vec4f(vec4i(2, 3, 4, 1) == vec4i(channel))), luma(pixel.rgb), channel == 0);
}

// The pixel at a position, for a shader that takes fwidth of it. At an odd size the last pixels are
// compared with neighbours outside the picture, which must repeat its edge.
fn heldPixel(picture: texture_2d<f32>, position: vec2f) -> vec4f {
    return textureLoad(picture, min(vec2i(position), vec2i(textureDimensions(picture)) - 1), 0);
}

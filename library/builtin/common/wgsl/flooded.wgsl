// Reads what `flooding` in passes.js has found. A file that includes this one must declare the textures `outline` and
// `nearest`.

// The distance in pixels to the best of the points that the pixel and the four texels around it have found.
fn outlineDistance(position: vec2f) -> f32 {
    let size = vec2f(textureDimensions(nearest));
    let place = position * size / vec2f(textureDimensions(outline));
    let low = vec2i(max(place - 0.5, vec2f(0.0)));
    let high = vec2i(min(place + 0.5, size - 1.0));
    let below = vec4f(textureLoad(nearest, low, 0).xy, textureLoad(nearest, vec2i(high.x, low.y), 0).xy) - position.xyxy;
    let above = vec4f(textureLoad(nearest, high, 0).xy, textureLoad(nearest, vec2i(low.x, high.y), 0).xy) - position.xyxy;
    let squares = min(below.xz * below.xz + below.yw * below.yw, above.xz * above.xz + above.yw * above.yw);
    return min(sqrt(min(squares.x, squares.y)), distance(position, textureLoad(outline, vec2i(position), 0).xy));
}

// Both passes include this file. A cell holds the food in x and the coral in y; w is 1 once it is seeded.

// Reads a cell. The edges wrap round.
fn cellAt(cells: texture_2d<f32>, place: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(cells));
    return textureLoad(cells, (place + size) % size, 0);
}

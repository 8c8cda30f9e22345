// A strip is a texture one row high that tabulates colours from 0 to 1, so that a costly gradient is
// worked out once for each entry and not for each pixel. Declare it with this width.
const STRIP_WIDTH = 2048.0;

// The value that the entry at a fragment position stands for.
fn stripValue(position: vec2f) -> f32 {
    return floor(position.x) / (STRIP_WIDTH - 1.0);
}

// The entry that is nearest to a value from 0 to 1.
fn stripColor(strip: texture_2d<f32>, value: f32) -> vec4f {
    return textureLoad(strip, vec2i(i32(saturate(value) * (STRIP_WIDTH - 1.0) + 0.5), 0), 0);
}

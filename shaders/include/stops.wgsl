// Reads the texture that Weft makes of a curve or a gradient parameter. Both hold their ends outside 0 to 1.

// A table of one row, interpolated at t from 0 to 1.
fn betweenTexels(table: texture_2d<f32>, t: f32) -> vec4f {
    let last = i32(textureDimensions(table).x) - 1;
    let place = saturate(t) * f32(last);
    let before = min(i32(place), last - 1);
    let weight = place - f32(before);
    return mix(textureLoad(table, vec2i(before, 0), 0), textureLoad(table, vec2i(before + 1, 0), 0), weight);
}

// The height of a curve at x.
fn curveAt(curve: texture_2d<f32>, x: f32) -> f32 {
    return betweenTexels(curve, x).r;
}

// The premultiplied colour of a gradient at t. A gradient with no stops is transparent.
fn gradientAt(gradient: texture_2d<f32>, t: f32) -> vec4f {
    return max(betweenTexels(gradient, t), vec4f(0.0));
}

// Whether a gradient has any stops.
fn hasStops(gradient: texture_2d<f32>) -> bool {
    return textureLoad(gradient, vec2i(0), 0).a >= 0.0;
}

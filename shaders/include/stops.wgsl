// Reads the texture that Weft makes of a curve or a gradient parameter. Both hold their ends outside 0 to 1.

// The premultiplied colour of a gradient at t.
fn gradientAt(gradient: texture_2d<f32>, t: f32) -> vec4f {
    let last = i32(textureDimensions(gradient).x) - 1;
    let place = saturate(t) * f32(last);
    let before = min(i32(place), last - 1);
    let weight = place - f32(before);
    return mix(textureLoad(gradient, vec2i(before, 0), 0), textureLoad(gradient, vec2i(before + 1, 0), 0), weight);
}

// The height of a curve at x.
fn curveAt(curve: texture_2d<f32>, x: f32) -> f32 {
    return gradientAt(curve, x).r;
}

// Copies of the frame for passes. Each stretches its source over the target.
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> resolution: vec2f;

fn texel(position: vec4f) -> vec4f {
    return textureLoad(source, vec2i(position.xy * (vec2f(textureDimensions(source)) / resolution)), 0);
}

// Geometry holds depth in its alpha, with 0 near and 1 far.
fn nearness(position: vec4f) -> f32 {
    return saturate(1.0 - texel(position).a);
}

@fragment
fn color(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return texel(position);
}

@fragment
fn depthSnapshot(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(nearness(position));
}

@fragment
fn depthBuffer(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    return nearness(position);
}

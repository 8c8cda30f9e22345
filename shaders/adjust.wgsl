// What Options.Jitter, Options.InvertAlpha and Options.Premultiply add to a program.

// The offset of this sample from each pixel's centre: in pixels, and then in fractions of the target.
@group(0) @binding(999) var<uniform> weft_jitter: vec4f;

fn weft_jitter_clip(p: vec4f) -> vec4f {
    return vec4f(p.xy + vec2f(-2, 2) * weft_jitter.zw * p.w, p.zw);
}

fn weft_jitter_position(p: vec4f) -> vec4f {
    return vec4f(p.xy + weft_jitter.xy, p.zw);
}

fn weft_jitter_uv(uv: vec2f) -> vec2f {
    return uv + vec2f(1, -1) * weft_jitter.zw;
}

// A picture that an earlier pass drew already holds the offset, which must not count twice.
fn weft_jitter_lookup(uv: vec2f) -> vec2f {
    return uv - weft_jitter.zw;
}

fn weft_invert_alpha(color: vec4f) -> vec4f {
    return vec4f(color.rgb, 1 - color.a);
}

// A comparison with NaN is false, so NaN becomes 0, as it does in a texture of bytes.
fn weft_premultiply(color: vec4f) -> vec4f {
    let clamped = select(vec4f(0), min(color, vec4f(1)), color > vec4f(0));
    return vec4f(clamped.rgb * clamped.a, clamped.a);
}

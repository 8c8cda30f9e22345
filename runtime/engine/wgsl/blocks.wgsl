// Converts a frame of video that has one texel for each pixel, or for each block of four by four, to texels.
// A GPU's own decoding of blocks is not used, because each maker rounds their colours in its own way.
struct Uniforms { kind: i32, height: i32, premultiplied: f32, bottomUp: f32 }
@group(0) @binding(0) var frame: texture_2d<u32>;
@group(0) @binding(1) var<uniform> u: Uniforms;

// These are values of coded.Kind. Any other is YCoCg.
const RGBA = 2;
const BC1 = 3;
const BC3 = 4;

// Turns 5, 6 and 5 bits into the bytes that ffmpeg gives for them.
fn endColour(bits: u32) -> vec3u {
    let widths = vec3u(5u, 6u, 5u);
    let scaled = 255u * vec3u(bits >> 11u, (bits >> 5u) & 63u, bits & 31u) + vec3u(16u, 32u, 16u);
    return (scaled + (scaled >> widths)) >> widths;
}

fn blockColour(block: vec2u, pixel: u32) -> vec3u {
    let first = block.x & 0xffffu;
    let second = block.x >> 16u;
    let index = (block.y >> (2u * pixel)) & 3u;
    let a = endColour(first);
    let b = endColour(second);
    if index < 2u {
        return select(a, b, index == 1u);
    }
    if u.kind == BC1 && first <= second {
        return select(vec3u(0u), (a + b) / 2u, index == 2u);
    }
    return (a + b + select(b, a, index == 2u)) / 3u;
}

fn blockAlpha(block: vec2u, pixel: u32) -> u32 {
    let a = block.x & 0xffu;
    let b = (block.x >> 8u) & 0xffu;
    // Each half of the block has 24 bits of indices.
    let indices = select(block.y >> 8u, (block.x >> 16u) | (block.y << 16u), pixel < 8u);
    let index = (indices >> (3u * (pixel & 7u))) & 7u;
    let steps = select(5u, 7u, a > b);
    if index < 2u {
        return select(a, b, index == 1u);
    }
    if index > steps {
        return select(0u, 255u, index == 7u);
    }
    return ((steps + 1u - index) * a + (index - 1u) * b) / steps;
}

fn fromYCoCg(stored: vec4i) -> vec4i {
    // OpenGL does not say which way the quotient of a negative number is rounded.
    let chroma = sign(stored.rg - 128) * (abs(stored.rg - 128) / ((stored.b >> 3u) + 1));
    let colour = stored.a + vec3i(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y);
    return vec4i(clamp(colour, vec3i(0), vec3i(255)), 255);
}

fn bytesAt(at: vec2i) -> vec4u {
    if u.kind == RGBA {
        return textureLoad(frame, at, 0);
    }
    let block = textureLoad(frame, at / 4, 0);
    let pixel = u32(4 * (at.y & 3) + (at.x & 3));
    if u.kind == BC1 {
        return vec4u(blockColour(block.xy, pixel), 255u);
    }
    let stored = vec4u(blockColour(block.zw, pixel), blockAlpha(block.xy, pixel));
    if u.kind == BC3 {
        return stored;
    }
    return vec4u(fromYCoCg(vec4i(stored)));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var at = vec2i(position.xy);
    at.y = select(at.y, u.height - 1 - at.y, u.bottomUp != 0.0);
    let c = vec4f(bytesAt(at)) / 255.0;
    return vec4f(c.rgb * select(1.0, c.a, u.premultiplied != 0.0), c.a);
}

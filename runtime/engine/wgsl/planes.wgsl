// Converts the planes of a frame of video to texels. Its chroma comes from chroma.wgsl. If `opaque` is set, `alpha` is
// not read. Otherwise `maxSample` stands for an alpha of 1.
struct Uniforms {
    red: vec4f, green: vec4f, blue: vec4f,
    weights: vec4f, edgeWeights: vec4f, doubles: f32, top: f32, steps: f32, // Unless `steps` is 0, chroma is rounded.
    maxSample: f32, opaque: f32, premultiplied: f32, bottomUp: f32,
    // These are the fields of a colour.Tables. They and `curves` are used only if `rollOffScale` is not 0.
    rollOffScale: f32, luminance: vec3f, primaries: mat3x3f,
}
@group(0) @binding(0) var luma: texture_2d<u32>;
@group(0) @binding(1) var chroma: texture_2d<f32>;
@group(0) @binding(2) var alpha: texture_2d<u32>;
@group(0) @binding(3) var curves: texture_2d<f32>; // each in 256 rows of 256 entries
@group(0) @binding(4) var<uniform> u: Uniforms;

const LAST_ENTRY = 65535.0;

fn entry(curve: i32, index: f32) -> f32 {
    let at = i32(clamp(index, 0.0, LAST_ENTRY));
    return textureLoad(curves, vec2i(at & 255, 256 * curve + (at >> 8u)), 0).r;
}

fn lookUp(curve: i32, values: vec3f) -> vec3f {
    let at = values * LAST_ENTRY + 0.5;
    return vec3f(entry(curve, at.r), entry(curve, at.g), entry(curve, at.b));
}

fn toSRGB(signal: vec3f) -> vec3f {
    let light = lookUp(0, signal);
    let shown = entry(1, dot(light, u.luminance) * LAST_ENTRY + 0.5) * (light * u.primaries);
    return lookUp(3, shown * entry(2, max(max(shown.r, shown.g), shown.b) * u.rollOffScale));
}

fn widened(x: i32, y: i32) -> vec2f {
    return textureLoad(chroma, vec2i(x, clamp(y, 0, i32(textureDimensions(chroma).y) - 1)), 0).rg;
}

fn chromaAt(at: vec2i) -> vec2f {
    if u.doubles == 0.0 {
        return widened(at.x, at.y);
    }
    let nearest = at.y / 2;
    let w = select(u.weights, u.edgeWeights, at.y == 0 || at.y == 2);
    let towards = 2 * (at.y & 1) - 1;
    return w.x * widened(at.x, nearest) + w.y * widened(at.x, nearest + towards)
        + w.z * widened(at.x, nearest - towards) + w.w * widened(at.x, nearest + 2 * towards);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var at = vec2i(position.xy);
    at.y = select(at.y, i32(textureDimensions(luma).y) - 1 - at.y, u.bottomUp != 0.0);
    let filtered = chromaAt(at);
    let free = select(filtered, floor(filtered + 0.5), u.steps != 0.0);
    let limited = select(free, clamp(free, vec2f(0.0), vec2f(u.top)), u.maxSample > 255.0);
    let samples = vec4f(f32(textureLoad(luma, at, 0).r), limited, 1.0);
    var colour = saturate(vec3f(dot(u.red, samples), dot(u.green, samples), dot(u.blue, samples)));
    if u.rollOffScale != 0.0 {
        colour = toSRGB(colour);
    }
    if u.opaque != 0.0 {
        return vec4f(colour, 1.0);
    }
    let cover = min(f32(textureLoad(alpha, at, 0).r) / u.maxSample, 1.0);
    return vec4f(colour * select(1.0, cover, u.premultiplied != 0.0), cover);
}

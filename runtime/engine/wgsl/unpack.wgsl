// Converts a frame of 8-bit colours, with its top row first, to premultiplied texels. It is fitted into the target.
struct Uniforms { size: vec2f, bgr: f32, alpha: f32 }
@group(0) @binding(0) var frame: texture_2d<f32>;
@group(0) @binding(1) var<uniform> u: Uniforms;

const MAX_TAPS = 4.0;

fn texel(at: vec2f) -> vec4f {
    let c = textureLoad(frame, vec2i(clamp(at, vec2f(0.0), vec2f(textureDimensions(frame)) - 1.0)), 0);
    return vec4f(select(c.rgb, c.bgr, u.bgr != 0.0), 1.0) * select(1.0, c.a, u.alpha != 0.0);
}

// A sampler would mix straight colours, and give a fringe where alpha falls.
fn bilinear(at: vec2f) -> vec4f {
    let corner = floor(at - 0.5);
    let share = at - 0.5 - corner;
    let upper = mix(texel(corner), texel(corner + vec2f(1.0, 0.0)), share.x);
    return mix(upper, mix(texel(corner + vec2f(0.0, 1.0)), texel(corner + 1.0), share.x), share.y);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(frame));
    let pixel = vec2f(position.x, u.size.y - position.y);
    if (all(size == u.size)) {
        return texel(floor(pixel));
    }
    let scale = max(size.x / u.size.x, size.y / u.size.y);
    let centre = (pixel - 0.5 * u.size) * scale + 0.5 * size;
    if (any(centre < vec2f(0.0)) || any(centre > size)) {
        return vec4f(0.0);
    }
    let taps = min(ceil(0.5 * scale), MAX_TAPS);
    var sum = vec4f(0.0);
    for (var y = 0.5; y < taps; y += 1.0) {
        for (var x = 0.5; x < taps; x += 1.0) {
            sum += bilinear(centre + (vec2f(x, y) / taps - 0.5) * scale);
        }
    }
    return sum / (taps * taps);
}

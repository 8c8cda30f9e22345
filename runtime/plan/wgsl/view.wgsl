// BACKDROP is 0 for straight alpha, 1 for black and 2 for a checkerboard.
@group(0) @binding(0) var source: texture_2d<f32>;

const MAX_TAPS = 4.0; // along each axis, when the picture is shown smaller than it is
const SQUARE = 8.0;   // pixels a side of the checkerboard

// Values outside 0 to 1 are clipped, and NaN is 0.
fn texel(at: vec2f) -> vec4f {
    let c = textureLoad(source, vec2i(at), 0);
    return select(vec4f(0.0), min(c, vec4f(1.0)), c > vec4f(0.0));
}

// Texture row 0 is the bottom of the picture, and uv.y is 0 on the target's last row: reading at uv
// turns the picture upright.
@fragment
fn main(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let centre = uv * vec2f(textureDimensions(source));
    let footprint = fwidth(centre);
    let taps = clamp(ceil(footprint - 0.05), vec2f(1.0), vec2f(MAX_TAPS));
    var c = vec4f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            c += texel(centre + (vec2f(x, y) / taps - 0.5) * footprint);
        }
    }
    c /= taps.x * taps.y;

    // Effects may write colour above their alpha. Raising alpha to match keeps that colour.
    let alpha = max(max(c.r, c.g), max(c.b, c.a));
    if (BACKDROP == 1) {
        return vec4f(c.rgb, 1.0);
    }
    if (BACKDROP == 2) {
        let square = vec2i(position.xy / SQUARE);
        let ground = select(0.16, 0.22, ((square.x + square.y) & 1) == 0);
        return vec4f(c.rgb + (1.0 - alpha) * ground, 1.0);
    }
    // Dividing by alpha as the file will hold it makes the file over black equal the viewer.
    let stored = round(alpha * 255.0) / 255.0;
    return select(vec4f(0.0), vec4f(c.rgb / stored, stored), stored > 0.0);
}

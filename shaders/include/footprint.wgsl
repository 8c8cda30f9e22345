// Reading a picture that a warp has squeezed, where one tap would skip pixels and sparkle.
#include <edges>
#include <rows>

// The most taps along each side of a footprint.
const FOOTPRINT_TAPS = 6.0;

// The mean of the picture over the parallelogram that one output pixel covers. Its centre is uv and its
// sides are a and b, all in texture coordinates. Where nothing is squeezed, this is one linear tap.
fn sampleFootprint(picture: texture_2d<f32>, linear: sampler, uv: vec2f, a: vec2f, b: vec2f, edges: i32) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let sides = max(vec2f(length(a * size), length(b * size)), vec2f(1e-6));
    // A linear sample is itself more than a pixel wide. A second sample starts at the same place as the first and
    // moves away as the footprint grows, so no seam shows where the number of samples changes.
    let spans = max(sides - 1.25, vec2f(0.0));
    let gaps = min(ceil(spans / 1.5), vec2f(FOOTPRINT_TAPS - 1.0));
    let shares = min(spans / sides, gaps / (gaps + 1.0) + 0.1) / max(gaps, vec2f(1.0));
    var sum = vec4f(0.0);
    for (var tap = vec2f(0.0); tap.y <= gaps.y; tap = nextInRows(tap, vec2f(0.0), gaps)) {
        let offset = (tap - 0.5 * gaps) * shares;
        sum += sampleBeyond(picture, linear, uv + a * offset.x + b * offset.y, edges);
    }
    return sum / ((gaps.x + 1.0) * (gaps.y + 1.0));
}

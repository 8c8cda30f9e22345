// Resamples a picture through a projective matrix, whose rows are the xyz of `placement`. The w of the first row is the
// choice of edges, and that of the second is not 0 if enlarged texels are to stay square.
#include <edges>

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> placement: array<vec4f, 3>;

const MAX_TAPS = 8.0; // along each axis of a pixel

fn folded(uv: vec2f, edges: i32) -> vec2f {
    let mirrored = vec2f(zigzag(uv.x), zigzag(uv.y));
    return select(select(uv, fract(uv), edges == EDGES_REPEAT), mirrored, edges == EDGES_MIRROR);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec3f(position.xy, 1.0);
    let depth = dot(placement[2].xyz, pixel);
    if depth <= 1e-12 {
        return vec4f(0.0);
    }
    let uv = vec2f(dot(placement[0].xyz, pixel), dot(placement[1].xyz, pixel)) / depth;
    let across = (vec2f(placement[0].x, placement[1].x) - uv * placement[2].x) / depth;
    let upward = (vec2f(placement[0].y, placement[1].y) - uv * placement[2].y) / depth;

    // An edge is one pixel soft however much the picture is enlarged, so a picture that fills the frame has no border.
    let edges = i32(placement[0].w);
    let within = saturate((0.5 - abs(uv - 0.5)) / max(abs(across) + abs(upward), vec2f(1e-12)) + 0.5001);
    let share = select(1.0, within.x * within.y, edges == EDGES_TRANSPARENT);
    if share == 0.0 {
        return vec4f(0.0);
    }

    let size = vec2f(textureDimensions(source));
    let span = vec2f(length(across * size), length(upward * size));
    let longest = max(span.x, span.y);
    let texel = folded(uv, edges) * size;
    let isCentred = longest > 0.99 && all(abs(fract(texel) - 0.5) < vec2f(0.004));
    if longest < 1.01 && (isCentred || placement[1].w != 0.0) {
        return share * textureLoad(source, vec2i(clamp(texel, vec2f(0.0), size - 0.5)), 0);
    }

    // The taps come from a level that is finer than the pixel, which is sharper than one tap from the matching level.
    let wanted = max(log2(min(span.x, span.y) / 2.0), log2(longest / MAX_TAPS));
    let level = clamp(floor(wanted), 0.0, f32(textureNumLevels(source) - 1u));
    let taps = clamp(ceil(span / exp2(level) - 0.01), vec2f(1.0), vec2f(MAX_TAPS));
    var sum = vec4f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            let at = uv + (x / taps.x - 0.5) * across + (y / taps.y - 0.5) * upward;
            sum += textureSampleLevel(source, linear, folded(at, edges), level);
        }
    }
    return share * sum / (taps.x * taps.y);
}

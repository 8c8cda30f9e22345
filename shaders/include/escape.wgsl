// The escape-time fractals of z² + c.
#include <picture>

struct Escape {
    escaped: bool,
    // The rest mean something only if the point escaped.
    steps: f32,     // how many it took, varying smoothly from point to point
    distance: f32,  // an estimate of how far the set is, in the plane
    outward: vec2f, // the direction away from the set
}

// Follows z from `start`. `pull` is the derivative of c by the point that is being drawn: 1 for the
// Mandelbrot set, where the two are one, and 0 for a Julia set.
fn followOrbit(start: vec2f, c: vec2f, pull: f32, limit: i32) -> Escape {
    const FAR = 1e4; // squared
    var z = start;
    var slope = vec2f(1.0, 0.0);
    var steps = 0;
    while steps < limit && dot(z, z) < FAR {
        slope = 2.0 * complexProduct(z, slope) + vec2f(pull, 0.0);
        z = complexProduct(z, z) + c;
        steps++;
    }
    // The slope overflows only very close to the set, and such a point is counted as in it.
    let escaped = dot(z, z) >= FAR && all(abs(slope) < vec2f(1e17));
    z = select(vec2f(100.0, 0.0), z, escaped);
    slope = select(vec2f(1.0, 0.0), slope, escaped);
    let growth = max(length(slope), 1e-12);
    let doublings = log2(dot(z, z));
    let outward = complexProduct(z, vec2f(slope.x, -slope.y) / growth) / length(z);
    let smoothSteps = max(f32(steps) + 1.0 - log2(doublings / 4.0), 0.0);
    return Escape(escaped, smoothSteps, 0.35 * doublings * length(z) / growth, outward);
}

// Where an escaped point lies on a cycle of colours. The square root keeps the bands from crowding near the set.
fn escapeTone(escape: Escape) -> f32 {
    return 0.16 * (sqrt(escape.steps + 1.0) - 1.0);
}

// Lights a point's colour from the upper left, and fades it into that of the set over the last pixel,
// where the filaments would only sparkle. `view` is the complex factor from picture space to the plane.
fn shadeEscape(escape: Escape, outer: vec3f, inner: vec3f, relief: f32, view: vec2f, resolution: vec2f) -> vec4f {
    let light = relief * dot(escape.outward, complexProduct(normalize(view), vec2f(-0.6, 0.8)));
    let lit = saturate(outer * (1.0 + 0.5 * light));
    let pixels = escape.distance / length(view) * shorterSide(resolution);
    return vec4f(mix(inner, lit, select(0.0, sqrt(saturate(2.0 * pixels)), escape.escaped)), 1.0);
}

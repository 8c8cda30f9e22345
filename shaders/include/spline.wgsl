// A smooth curve through evenly spaced values that never overshoots them.

// The slope between two chords: their harmonic mean, or level where they turn back.
fn knotSlope(before: vec3f, after: vec3f) -> vec3f {
    return select(vec3f(0.0), 2.0 * before * after / (before + after), before * after > vec3f(0.0));
}

// The curve through the first `count` knots, as t runs from 0 to 1. Knots in a line give that line.
fn throughKnots(knots: array<vec3f, 5>, count: i32, t: f32) -> vec3f {
    let place = saturate(t) * f32(count - 1);
    let i = min(i32(place), count - 2);
    let chord = knots[i + 1] - knots[i];
    let leaving = select(knotSlope(knots[i] - knots[max(i - 1, 0)], chord), chord, i == 0);
    let arriving = select(knotSlope(chord, knots[min(i + 2, 4)] - knots[i + 1]), chord, i == count - 2);
    let x = place - f32(i);
    return knots[i] + x * chord + x * (1.0 - x) * mix(leaving - chord, chord - arriving, x);
}

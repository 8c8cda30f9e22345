#include <picture>

struct Uniforms {
    resolution: vec2f,
    radius: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;

fn middle(a: vec4f, b: vec4f, c: vec4f) -> vec4f {
    return max(min(a, b), min(max(a, b), c));
}

struct Sorted {
    low: vec4f,
    middle: vec4f,
    high: vec4f,
}

fn texel(at: vec2i) -> vec4f {
    return textureLoad(source, clamp(at, vec2i(0), vec2i(u.resolution) - 1), 0);
}

fn sortedRow(center: vec2i, apart: vec2i) -> Sorted {
    let a = texel(center - apart);
    let b = texel(center);
    let c = texel(center + apart);
    return Sorted(min(a, min(b, c)), middle(a, b, c), max(a, max(b, c)));
}

// The median of a square of nine pixels with that step between them. It is the middle one of the rows'
// greatest low, middle middle and least high.
fn medianOfNine(position: vec2f, step: vec2f) -> vec4f {
    let center = vec2i(position);
    let along = vec2i(round(step));
    let across = vec2i(-along.y, along.x);
    let a = sortedRow(center - across, along);
    let b = sortedRow(center, along);
    let c = sortedRow(center + across, along);
    return middle(max(a.low, max(b.low, c.low)), middle(a.middle, b.middle, c.middle), min(a.high, min(b.high, c.high)));
}

fn radius() -> f32 {
    return 0.01 * u.radius * shorterSide(u.resolution);
}

// Each square is turned against the others, so that together they are round.
@fragment
fn wide(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return medianOfNine(position.xy, radius() * vec2f(0.48, 0.28));
}

@fragment
fn medium(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return medianOfNine(position.xy, radius() * vec2f(0.16, 0.28));
}

@fragment
fn close(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return medianOfNine(position.xy, vec2f(max(0.14 * radius(), min(radius(), 1.0)), 0.0));
}

// Picture space has its origin at the centre and y upward, and the picture's shorter side is 1 long.
// What is measured in it looks the same at any resolution and aspect.

const TAU = 6.283185307179586;

// The number of pixels in one unit of picture space.
fn shorterSide(resolution: vec2f) -> f32 {
    return min(resolution.x, resolution.y);
}

// The point of picture space at a position in pixels.
fn pixelToPoint(position: vec2f, resolution: vec2f) -> vec2f {
    return (position - 0.5 * resolution) / shorterSide(resolution);
}

// The texture coordinates of a point of picture space.
fn pointToUV(point: vec2f, resolution: vec2f) -> vec2f {
    return point * shorterSide(resolution) / resolution + 0.5;
}

// The point of picture space for a place that runs from -1 to 1 between the edges, on both axes.
fn placeToPoint(place: vec2f, resolution: vec2f) -> vec2f {
    return 0.5 * place * resolution / shorterSide(resolution);
}

// The unit vector at an angle in radians, anticlockwise from the x axis.
fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// The product of two complex numbers: a is turned by b's angle and scaled by its length.
fn complexProduct(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Turns a point anticlockwise about the origin, in radians.
fn rotate(point: vec2f, angle: f32) -> vec2f {
    return complexProduct(point, heading(angle));
}

// The angle of a point in turns, from -0.5 to 0.5. Unlike atan2, it is defined at the origin.
fn turnsOf(point: vec2f) -> f32 {
    return atan2(point.y, select(point.x, 1e-9, abs(point.x) < 1e-9)) / TAU;
}

// Rises from 0 to 1 as x does, falls back by 2, and repeats.
fn zigzag(x: f32) -> f32 {
    return abs(x - 2.0 * round(0.5 * x));
}

// 1 where a signed distance is negative and 0 where it is positive, over a soft edge of that width.
fn inside(signedDistance: f32, width: f32) -> f32 {
    return smoothstep(0.0, 1.0, 0.5 - signedDistance / width);
}

// The width of soft edge, in picture space, that hides the steps of the pixels and no more.
fn crispEdge(resolution: vec2f) -> f32 {
    return 1.5 / shorterSide(resolution);
}

// A factor that is safe to divide by. One that is nearly zero becomes a tiny positive number.
fn nonZero(factor: f32) -> f32 {
    return select(factor, 1e-5, abs(factor) < 1e-5);
}

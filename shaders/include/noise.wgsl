// Noise that evolves and loops. It moves with a clock: a unit vector, such as heading(TAU * time),
// that brings the same noise back each time it comes round.
#include <hash>
#include <picture>

// The lattice is of equilateral triangles with sides of 1.
const LATTICE_ROW = 0.8660254;

// A point in the axes of the noise's triangular lattice.
fn pointToLattice(point: vec2f) -> vec2f {
    let row = point.y / LATTICE_ROW;
    return vec2f(point.x - 0.5 * row, row);
}

// The inverse of pointToLattice.
fn latticeToPoint(site: vec2f) -> vec2f {
    return vec2f(site.x + 0.5 * site.y, site.y * LATTICE_ROW);
}

// A random vector for a lattice site, no longer than 2, that goes round an ellipse with the clock.
fn orbit(site: vec2f, seed: i32, clock: vec2f) -> vec2f {
    let axes = signedBytes(hashCell(vec2i(site), seed));
    return axes.xy * clock.x + axes.zw * clock.y;
}

// One site's part in the noise: two slopes at right angles, which die away before the far side of
// each triangle that meets there.
fn wavelet(site: vec2f, offset: vec2f, seed: i32, clock: vec2f) -> vec2f {
    let falloff = max(1.0 - dot(offset, offset) / (LATTICE_ROW * LATTICE_ROW), 0.0);
    return complexProduct(offset, orbit(site, seed, clock)) * (falloff * falloff * falloff);
}

// Two uncorrelated channels of simplex noise, with a mean of 0 and a deviation of about 0.5.
fn simplexNoise(point: vec2f, seed: i32, clock: vec2f) -> vec2f {
    let lattice = pointToLattice(point);
    let cell = floor(lattice);
    let within = lattice - cell;
    let offset = latticeToPoint(within);
    let apex = vec2f(step(1.0, within.x + within.y));
    let sum = wavelet(cell + apex, offset - latticeToPoint(apex), seed, clock)
        + wavelet(cell + vec2f(1.0, 0.0), offset - vec2f(1.0, 0.0), seed, clock)
        + wavelet(cell + vec2f(0.0, 1.0), offset - vec2f(0.5, LATTICE_ROW), seed, clock);
    return 4.6 * sum;
}

// One layer of fractal noise.
struct Octave {
    // A complex factor that scales and turns the lattice, so that no two layers line up.
    frame: vec2f,
    clock: vec2f,
    seed: i32,
    weight: f32,
}

// The coarsest layer of a fractal noise.
fn firstOctave(scale: f32, seed: i32, clock: vec2f) -> Octave {
    return Octave(scale * vec2f(0.96, 0.28), clock, seed * 16, 1.0);
}

// The layer after layer `index`: twice as fine and, as small eddies are, quicker every other time.
fn nextOctave(octave: Octave, index: i32, roughness: f32, clock: vec2f) -> Octave {
    let quicker = select(octave.clock, complexProduct(octave.clock, clock), (index & 1) == 1);
    let frame = complexProduct(octave.frame, vec2f(1.6, 1.2));
    return Octave(frame, quicker, octave.seed + 1, octave.weight * roughness);
}

// A layer's noise at a point of picture space, without its weight.
fn octaveNoise(octave: Octave, point: vec2f) -> vec2f {
    // The shift keeps the centre of the picture off the lattice, where the noise is always 0.
    return simplexNoise(complexProduct(point, octave.frame) + vec2f(0.41, 0.23), octave.seed, octave.clock);
}

// A layer's weight, faded to 0 as its features shrink to a pixel, where they would only sparkle.
fn visibleWeight(octave: Octave, resolution: vec2f) -> f32 {
    return octave.weight * saturate(2.0 - 2.0 * length(octave.frame) / shorterSide(resolution));
}

// Spreading along one line after another spreads over the sum of those lines, which is a polygon. Lines
// along the axes, the diagonals and the knight's moves make one of sixteen sides.
#include <picture>

struct Uniforms {
    resolution: vec2f,
    radius: f32,
    shape: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;

const ROUND = 0;
const SQUARE = 1;

const KNIGHTS = array(vec2f(2.0, 1.0), vec2f(1.0, 2.0), vec2f(-1.0, 2.0), vec2f(-2.0, 1.0));

// How many steps the lines of each kind reach to either side. Only those along the axes have a fraction.
struct Reach {
    axis: f32,
    diagonal: f32,
    knight: f32,
}

fn reach() -> Reach {
    let radius = 0.01 * abs(u.radius) * shorterSide(u.resolution);
    let knight = select(0.0, floor(0.088 * radius), u.shape == ROUND);
    let wanted = select(radius, round(0.293 * radius - 2.0 * knight), u.shape == ROUND);
    // The slanted lines skip pixels, so at least one step is left for the axes to fill them in.
    let room = max(floor(0.5 * (radius - 6.0 * knight - 1.0)), 0.0);
    let diagonal = select(min(wanted, room), 0.0, u.shape == SQUARE);
    return Reach(radius - 6.0 * knight - 2.0 * diagonal, diagonal, knight);
}

// Shrinking is growing the negative.
fn polarity() -> f32 {
    return select(1.0, -1.0, u.radius < 0.0);
}

fn signedTexel(position: vec2f) -> vec4f {
    return polarity() * textureLoad(source, vec2i(clamp(position, vec2f(0.0), u.resolution - 1.0)), 0);
}

// The extreme of the pixels `stride` steps apart along a line. A fraction of a step counts in part.
fn spread(position: vec2f, direction: vec2f, steps: f32, stride: f32) -> vec4f {
    var most = signedTexel(position);
    var done = 0.0;
    while done < steps {
        let next = max(min(done + stride, floor(steps)), done + 1.0);
        let pair = max(signedTexel(position - next * direction), signedTexel(position + next * direction));
        most = mix(most, max(most, pair), saturate(steps - next + 1.0));
        done = next;
    }
    return polarity() * most;
}

// A long line is the sum of a short, solid one and a sparse one, so its taps grow only as the root of its length.
fn solidSteps(steps: f32) -> f32 {
    return floor(sqrt(0.5 * steps));
}

fn near(position: vec2f, direction: vec2f, steps: f32) -> vec4f {
    return spread(position, direction, solidSteps(steps), 1.0);
}

fn far(position: vec2f, direction: vec2f, steps: f32) -> vec4f {
    return spread(position, direction, steps - solidSteps(steps), 2.0 * solidSteps(steps) + 1.0);
}

// The four lines of knight's moves sum to an octagon. The other lines are wide enough to fill it, so its
// centre and its rim are enough, and they take one pass.
@fragment
fn knights(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = 2 * i32(reach().knight);
    var most = signedTexel(position.xy);
    var rim = vec2f(0.0, -6.0 * reach().knight);
    for (var i = 0; i < 4 * side; i++) {
        most = max(most, max(signedTexel(position.xy - rim), signedTexel(position.xy + rim)));
        rim += KNIGHTS[i / side];
    }
    return polarity() * most;
}

@fragment
fn risingNear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return near(position.xy, vec2f(1.0, 1.0), reach().diagonal);
}

@fragment
fn risingFar(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return far(position.xy, vec2f(1.0, 1.0), reach().diagonal);
}

@fragment
fn fallingNear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return near(position.xy, vec2f(1.0, -1.0), reach().diagonal);
}

@fragment
fn fallingFar(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return far(position.xy, vec2f(1.0, -1.0), reach().diagonal);
}

@fragment
fn acrossNear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return near(position.xy, vec2f(1.0, 0.0), reach().axis);
}

@fragment
fn acrossFar(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return far(position.xy, vec2f(1.0, 0.0), reach().axis);
}

@fragment
fn upwardNear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return near(position.xy, vec2f(0.0, 1.0), reach().axis);
}

@fragment
fn upwardFar(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return far(position.xy, vec2f(0.0, 1.0), reach().axis);
}

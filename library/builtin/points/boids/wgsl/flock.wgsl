// Birds meet through a grid. Each adds itself to the four cells around it, each cell works out what its
// neighbourhood advises, and each bird takes the advice of its four cells. So a crowd costs no more than
// an empty sky, and as the sums are of integers, their order cannot change the flight.
#include <hash>
#include <picture>

const FLOCKS = 3u;
const SIDE = 96;  // of each flock's grid, which wraps around
const ONE = 64.0; // a bird's weight in the tally

// In picture space. A velocity of length 1 is the cruising speed.
struct Bird { place: vec2f, velocity: vec2f }
struct Advice { push: vec2f, velocity: vec2f }

struct Uniforms {
    count: u32,
    seed: i32,
    hawks: i32,
    deltaTime: f32,
    pace: f32,
    sight: f32,
    alignment: f32,
    cohesion: f32,
    separation: f32,
    wind: f32,
}
struct Inputs { time: f32, width: f32, height: f32, aspect: f32 }

@group(0) @binding(0) var<storage, read_write> next: array<Bird>;
@group(0) @binding(1) var<storage, read> birds: array<Bird>;
// For each cell, the weight of its birds and the two sums of their velocities. The two names are one buffer.
@group(0) @binding(2) var<storage, read_write> tally: array<atomic<i32>>;
@group(0) @binding(3) var<storage, read> totals: array<i32>;
@group(0) @binding(4) var<storage, read_write> advice: array<Advice>;
@group(0) @binding(5) var<uniform> u: Uniforms;
@group(0) @binding(6) var<uniform> inputs: Inputs;

// Two numbers from 0 to 1.
fn chances(i: u32, draw: i32) -> vec2f {
    return unpack2x16unorm(hashCell(vec2i(i32(i), draw), u.seed));
}

// Each flock starts as one arm of a spiral, combed into strands.
@compute @workgroup_size(64)
fn hatch(@builtin(global_invocation_id) id: vec3u) {
    let own = chances(id.x, 0);
    let strand = chances(id.x % 63u, 1);
    let along = sqrt(own.x) * (0.7 + 0.3 * strand.y);
    let across = strand.x - 0.5 + 0.12 * (own.y - 0.5) * (own.y - 0.5) * sign(own.y - 0.5);
    let angle = TAU * (f32(id.x % FLOCKS) / f32(FLOCKS) + chances(0u, 2).x) + 4.5 * along + 1.3 * across;
    next[id.x] = Bird(heading(angle) * (0.03 + 0.47 * along), heading(angle + 1.1 + 0.8 * across));
}

fn cellIndex(flock: u32, cell: vec2i) -> u32 {
    let wrapped = vec2u(cell + 1000 * SIDE) % u32(SIDE);
    return (flock * u32(SIDE) + wrapped.y) * u32(SIDE) + wrapped.x;
}

// A place in cells. The grid slides over the loop, so that nothing lines up with it.
fn onGrid(place: vec2f) -> vec2f {
    return place / (0.01 * u.sight) + 7.0 * heading(3.0 * TAU * inputs.time);
}

// One of the four cells around a place on the grid, and its share of that place.
struct Corner { index: u32, share: f32 }

fn corner(flock: u32, at: vec2f, which: u32) -> Corner {
    let step = vec2u(which & 1u, which >> 1u);
    let shares = select(1.0 - fract(at), fract(at), step == vec2u(1u));
    return Corner(cellIndex(flock, vec2i(floor(at)) + vec2i(step)), shares.x * shares.y);
}

@compute @workgroup_size(64)
fn clear(@builtin(global_invocation_id) id: vec3u) {
    atomicStore(&tally[id.x], 0);
}

@compute @workgroup_size(64)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= u.count {
        return;
    }
    let bird = birds[id.x];
    let at = onGrid(bird.place);
    for (var which = 0u; which < 4u; which++) {
        let c = corner(id.x % FLOCKS, at, which);
        let amounts = vec3i(floor(ONE * c.share * vec3f(1.0, bird.velocity) + 0.5));
        atomicAdd(&tally[3u * c.index], amounts.x);
        atomicAdd(&tally[3u * c.index + 1u], amounts.y);
        atomicAdd(&tally[3u * c.index + 2u], amounts.z);
    }
}

@compute @workgroup_size(64)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    if totals[3u * id.x] == 0 {
        advice[id.x] = Advice();
        return;
    }
    let flock = id.x / u32(SIDE * SIDE);
    let cell = vec2i(i32(id.x) % SIDE, i32(id.x) / SIDE % SIDE);
    var far = vec3f(0.0);  // weight, and weighted offset
    var near = vec3f(0.0); // likewise
    var velocity = vec2f(0.0);
    for (var i = 0; i < 25; i++) {
        let offset = vec2i(i % 5 - 2, i / 5 - 2);
        let first = 3u * cellIndex(flock, cell + offset);
        let squared = f32(dot(offset, offset));
        let sums = f32(totals[first]) * vec3f(1.0, vec2f(offset));
        far += exp2(-0.25 * squared) * sums;
        near += exp2(-1.5 * squared) * sums;
        velocity += exp2(-1.5 * squared) * vec2f(f32(totals[first + 1u]), f32(totals[first + 2u]));
    }
    // 1 where the whole flock, as dense as it is here, would cover a third of the unit square.
    let crowding = 0.33 * near.x / (2.1 * ONE * f32(u.count / FLOCKS) * 1e-4 * u.sight * u.sight);
    let push = u.cohesion * far.yz / far.x - 2.0 * u.separation * min(crowding, 8.0) * near.yz / near.x;
    advice[id.x] = Advice(push, velocity / near.x);
}

// Eddies: a few waves, each blowing along its own crests.
fn wind(place: vec2f, flock: u32) -> vec2f {
    var sum = vec2f(0.0);
    for (var i = 1.0; i < 4.5; i += 1.0) {
        let along = heading(2.4 * i + f32(u.seed));
        let phase = (3.0 + 2.5 * i) * dot(place, along) + TAU * inputs.time * (2.0 * (i % 2.0) - 1.0) + 0.7 * i * f32(flock);
        sum += vec2f(-along.y, along.x) * sin(phase) / sqrt(i);
    }
    return sum;
}

fn fear(place: vec2f, reach: vec2f) -> vec2f {
    var sum = vec2f(0.0);
    for (var i = 0; i < u.hawks; i++) {
        let turn = TAU * inputs.time;
        let away = place - 0.7 * reach * sin(vec2f(1.0 + f32(i & 1), 2.0 - f32(i & 1)) * turn + vec2f(1.9, 2.6) * f32(i + u.seed));
        sum += away * exp2(-150.0 * dot(away, away));
    }
    return 25.0 * sum;
}

@compute @workgroup_size(64)
fn steer(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= u.count {
        return;
    }
    let bird = birds[id.x];
    let flock = id.x % FLOCKS;
    let at = onGrid(bird.place);
    var told = Advice();
    for (var which = 0u; which < 4u; which++) {
        let c = corner(flock, at, which);
        told.push += c.share * advice[c.index].push;
        told.velocity += c.share * advice[c.index].velocity;
    }
    let reach = placeToPoint(vec2f(1.0), vec2f(inputs.width, inputs.height));
    let outward = bird.place / reach;
    let homeward = -outward * (0.1 + 1.5 * smoothstep(0.7, 1.3, length(outward)));

    // Birds differ in speed and in how well they follow. The worst followers make a haze around the flock.
    let nature = chances(id.x, 3);
    let whim = heading(TAU * (977.0 * nature.x + 5.0 * inputs.time * sign(nature.x - 0.5)));
    let stray = pow(nature.y, 6.0);
    let flocking = mix(1.2 * told.push + 1.2 * u.alignment * (told.velocity - bird.velocity), 0.5 * whim, 0.05 + 0.9 * stray);
    let force = flocking + 0.7 * u.wind * wind(bird.place, flock) + fear(bird.place, reach) + homeward;

    // A step of 1 is a frame of a ten-second loop at 60 a second, which also stands in where deltaTime is 0.
    let step = u.pace * min(select(1.0, 600.0 * u.deltaTime, u.deltaTime > 0.0), 2.5);
    let turned = bird.velocity + 0.06 * step * force;
    let speed = max(length(turned), 1e-6);
    let cruise = 0.85 + 0.3 * nature.x;
    let velocity = turned * min(mix(speed, cruise, 0.04 * step), 2.0) / speed;
    next[id.x] = Bird(bird.place + 0.004 * step * velocity, velocity);
}

#include <distance>
#include <picture>
#include <volume>

struct Uniforms {
    time: f32,
    volumeSize: f32,
    power: f32,
    iterations: i32,
    morph: f32,
    innerColor: vec3f,
    outerColor: vec3f,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const BULB = 0;
const JULIA = 1;

struct Estimate {
    distance: f32,
    // From 0 in the hollows to 1 at the tips.
    tone: f32,
}

// The distance to a set whose orbit ended at that radius, having stretched space by `stretch`.
fn escapeDistance(radius: f32, stretch: f32) -> f32 {
    return 0.5 * radius * log(max(radius, 1e-6)) / max(stretch, 1e-6);
}

// Raising to a power multiplies both angles of a point about the y axis.
fn bulb(start: vec3f, clock: vec2f) -> Estimate {
    var z = start;
    var radius = length(z);
    var stretch = 1.0;
    var closest = radius;
    for (var i = 0; i < u.iterations && radius < 2.0; i++) {
        let scaled = pow(max(radius, 1e-6), u.power - 1.0);
        let down = heading(u.power * TAU * turnsOf(vec2f(z.y, length(z.xz))) + 2.0 * u.morph * clock.y);
        let around = heading(round(u.power) * TAU * turnsOf(z.xz));
        z = scaled * radius * vec3f(down.y * around.x, down.x, down.y * around.y) + start;
        stretch = u.power * scaled * stretch + 1.0;
        radius = length(z);
        closest = min(closest, radius);
    }
    return Estimate(escapeDistance(radius, stretch), smoothstep(0.6, 1.05, closest));
}

fn julia(start: vec3f, clock: vec2f) -> Estimate {
    let c = vec4f(-0.35, 0.55, 0.3, -0.1) + 0.3 * u.morph * vec4f(clock, clock.y * clock.x, -clock.y);
    var z = vec4f(start, 0.0);
    var stretch = 1.0;
    var closest = 4.0;
    for (var i = 0; i < u.iterations + 3 && dot(z, z) < 16.0; i++) {
        stretch *= 2.0 * max(length(z), 0.2);
        z = vec4f(z.x * z.x - dot(z.yzw, z.yzw), 2.0 * z.x * z.yzw) + c;
        closest = min(closest, length(z));
    }
    return Estimate(escapeDistance(length(z), stretch), smoothstep(0.15, 0.8, closest));
}

// Each level bores square holes along all three axes, a third as wide as the last.
fn sponge(point: vec3f, clock: vec2f) -> Estimate {
    var found = Estimate(sdCuboid(point, vec3f(1.0)), 1.0);
    var period = 2.0;
    for (var i = 0; i < u.iterations && period > 12.0 / u.volumeSize; i++) {
        let across = abs(point - period * round(point / period));
        let bars = max(across, across.yzx);
        let hole = period * (1.0 + 0.7 * u.morph * clock.y) / 6.0 - min(bars.x, min(bars.y, bars.z));
        found.distance = max(found.distance, hole);
        period /= 3.0;
    }
    found.tone = smoothstep(-0.15, 0.0, sdCuboid(point, vec3f(1.0)));
    return found;
}

// How much of each fractal's own space the cube holds.
fn reach() -> f32 {
    return select(1.5, 1.22, FRACTAL == BULB);
}

fn estimate(point: vec3f, clock: vec2f) -> Estimate {
    switch FRACTAL {
        case BULB: { return bulb(point, clock); }
        case JULIA: { return julia(point, clock); }
        default: { return sponge(point, clock); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = atlasToPoint(position.xy, u.volumeSize);
    let found = estimate(reach() * point, heading(TAU * u.speed * u.time));
    // Held to a few voxels deep and thickened by part of one, the surface interpolates smoothly.
    let voxel = 2.0 / u.volumeSize;
    let away = max(found.distance / reach(), -0.6 * voxel) - 0.6 * voxel;
    return paintedVoxel(distanceToDensity(away), mix(u.innerColor, u.outerColor, found.tone));
}

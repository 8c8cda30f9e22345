#include <hash>
#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    lowColor: vec3f,
    jitter: f32,
    highColor: vec3f,
    gap: f32,
    rounding: f32,
    speed: f32,
    seed: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const PEBBLES = 0;
const MOSAIC = 1;
const SPOTS = 3;

// The lattice sites around a cell whose points can be the nearest to a place inside it.
const NEIGHBORS = 14;

// The sites of a 4 by 4 block, less its two far corners.
fn neighbor(index: i32) -> vec2f {
    return vec2f(vec2i((index + 1) & 3, (index + 1) >> 2u) - 1);
}

// Where a site's point is. It strays less than 0.58, which is what bounds the search.
fn stray(site: vec2f, clock: vec2f) -> vec2f {
    let free = orbit(site, u.seed, clock);
    return 0.6 * u.jitter * free * inverseSqrt(0.4 + dot(free, free));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let clock = heading(TAU * u.speed * u.time);
    let lattice = pointToLattice(pixelToPoint(position.xy, u.resolution) * u.scale);
    let cell = floor(lattice);

    var offsets: array<vec2f, NEIGHBORS>;
    var nearest = vec2f(9.0);
    var owner = cell;
    for (var i = 0; i < NEIGHBORS; i++) {
        let site = cell + neighbor(i);
        let offset = latticeToPoint(site - lattice) + stray(site, clock);
        let nearer = dot(offset, offset) < dot(nearest, nearest);
        offsets[i] = offset;
        nearest = select(nearest, offset, nearer);
        owner = select(owner, site, nearer);
    }
    if STYLE == SPOTS {
        return vec4f(mix(u.lowColor, u.highColor, exp(-5.0 * dot(nearest, nearest))), 1.0);
    }

    // Each other point puts a wall halfway to the nearest. `depth` is the distance to the walls, by
    // a soft minimum that rounds the corners, summed about the closest so that it cannot underflow.
    let softness = 0.001 + 0.06 * u.rounding;
    var closest = 9.0;
    var crowding = 0.0;
    for (var i = 0; i < NEIGHBORS; i++) {
        let apart = offsets[i] - nearest;
        let spacing = dot(apart, apart);
        let wall = select(0.5 * dot(offsets[i] + nearest, apart) * inverseSqrt(spacing), 9.0, spacing < 1e-10);
        let fade = exp2(-abs(wall - closest) / softness);
        crowding = select(crowding + fade, crowding * fade + 1.0, wall < closest);
        closest = min(closest, wall);
    }
    let depth = closest - softness * log2(crowding) - 0.5 * u.gap;
    let filled = inside(-depth, crispEdge(u.resolution) * u.scale);
    let shade = 0.5 + 0.5 * signedBytes(hashCell(vec2i(owner), -1 - u.seed)).x;

    var level = 1.0 - filled;
    if STYLE == PEBBLES {
        level = filled * mix(0.65, 1.0, shade) * (1.0 - exp(-9.0 * max(depth, 0.0)));
    } else if STYLE == MOSAIC {
        level = filled * mix(0.15, 1.0, shade);
    }
    return vec4f(mix(u.lowColor, u.highColor, level), 1.0);
}

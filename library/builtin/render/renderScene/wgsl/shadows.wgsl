// Reads the shadow maps, by percentage-closer soft shadows.
#include <color>
#include "dither.wgsl"
#include "lamps.wgsl"

struct Shadowing { pointCount: i32, mapCount: i32 }

@group(0) @binding(43) var<uniform> shadowing: Shadowing;
@group(0) @binding(40) var lights: texture_2d<f32>;
@group(0) @binding(41) var shadowViews: texture_2d<f32>;
@group(0) @binding(42) var shadows: texture_depth_2d_array;

fn lampCount() -> i32 {
    return i32(textureDimensions(lights).y);
}

// A pixel's place, from 0 to 8, in a pattern that repeats every three pixels. Each place takes other samples, so the
// average of any square of three by three has no noise.
fn patternAt(position: vec2f) -> f32 {
    let cell = vec2i(position) % 3;
    return f32((4 * cell.x + 3 * cell.y) % 9);
}

// A pixel's points of a spiral which covers the unit disc evenly. The nine pixels of the pattern take turns.
struct Spiral { heading: vec2f, area: f32, stride: f32 }

fn spiralOf(count: f32, pattern: f32) -> Spiral {
    return Spiral(heading(GOLDEN_ANGLE * pattern), (pattern + 0.5) / (9.0 * count), 1.0 / count);
}

fn nextTurn(spiral: Spiral) -> Spiral {
    const TURN = vec2f(cos(9.0 * GOLDEN_ANGLE), sin(9.0 * GOLDEN_ANGLE));
    return Spiral(complexProduct(spiral.heading, TURN), spiral.area + spiral.stride, spiral.stride);
}

// One of the shadow maps of a light.
struct ShadowMap { view: View, layer: i32 }

// The map that covers a point.
fn mapTowards(lamp: Lamp, point: vec3f) -> ShadowMap {
    let layer = lamp.firstMap + select(0, cubeFace(point - lamp.position), lamp.kind == POINT);
    return ShadowMap(viewAt(shadowViews, layer), layer);
}

// How far in front of a point the light is blocked. That is not above 0 if it is not. `near` is the map of a point
// nearby, which only a point light may have to leave. If `rank` is not negative, the nearest texel with that rank in
// the dither is read.
fn blockerGap(lamp: Lamp, near: ShadowMap, point: vec3f, rank: i32) -> f32 {
    var map = near;
    var uv = clipToUV(clipOf(map.view, point));
    if any(abs(uv - 0.5) >= vec2f(0.5)) {
        if shadowing.pointCount == 0 || lamp.kind != POINT {
            return 0.0;
        }
        map = mapTowards(lamp, point);
        uv = clamp(clipToUV(clipOf(map.view, point)), vec2f(0.0), vec2f(0.99999));
    }
    let size = vec2i(textureDimensions(shadows));
    var texel = vec2i(uv * vec2f(size));
    if rank >= 0 {
        texel = clamp(nearestOfRank(texel, rank), vec2i(0), size - 1);
    }
    let stored = textureLoad(shadows, texel, map.layer, 0);
    return select(0.0, aheadOf(map.view, point) - depthToAhead(map.view, stored), stored > 0.0);
}

// The share of a light that reaches a point. The samples lie in the plane of the surface, so a wide filter does not
// make it shadow itself.
fn lampShare(lamp: Lamp, point: vec3f, normal: vec3f, pattern: f32) -> f32 {
    const SEARCHES = 12.0;
    const TAPS = f32(DITHER_RANKS);
    let beam = beamAt(lamp, point);
    if shadowing.mapCount == 0 || lamp.firstMap < 0 || maxChannel(beam.color) <= 0.0 {
        return 1.0;
    }
    let map = mapTowards(lamp, point);
    let ahead = aheadOf(map.view, point);
    let isParallel = map.view.reach > 0.0;
    let texel = 2.0 * select(abs(ahead), 1.0, isParallel) / (map.view.scale.x * f32(textureDimensions(shadows).x));
    let across = axesAround(beam.toLamp);
    let facing = max(dot(normal, beam.toLamp), 0.25);
    let plane = mat2x3f(
        across[0] - beam.toLamp * dot(normal, across[0]) / facing,
        across[1] - beam.toLamp * dot(normal, across[1]) / facing);
    let lifted = point + 1.5 * texel * normal;
    let farthest = select(ahead, max(ahead + map.view.reach, 0.0), isParallel);
    let search = max(0.6 * beam.width * min(farthest, 6.0), texel);

    // A loop whose count is 0 costs nothing even on a CPU, which runs both sides of a branch.
    let fromMiddle = abs(clipToUV(clipOf(map.view, point)) - 0.5) * f32(textureDimensions(shadows).x);
    let isCovered = max(fromMiddle.x, fromMiddle.y) < 0.5 * f32(textureDimensions(shadows).x) + search / texel;
    var blockers = vec2f(0.0);
    var spiral = spiralOf(SEARCHES, pattern);
    for (var i = 0.0; i < select(0.0, SEARCHES, isCovered); i += 1.0) {
        // The samples crowd towards the middle, where a near blocker would be.
        let away = search * spiral.area * min(i, 1.0);
        let gap = blockerGap(lamp, map, lifted + plane * (away * spiral.heading), -1);
        // Only what stands inside the cone towards the light can block it.
        if gap > texel && gap * beam.width > 0.7 * away - texel {
            blockers += vec2f(gap, 1.0);
        }
        spiral = nextTurn(spiral);
    }

    let radius = max(min(beam.width * blockers.x / max(blockers.y, 1.0), search), 1.5 * texel);
    var blocked = 0.0;
    spiral = spiralOf(TAPS, pattern);
    for (var i = 0.0; i < select(0.0, TAPS, blockers.y > 0.0); i += 1.0) {
        let away = radius * sqrt(spiral.area);
        // A wide filter takes one texel of each rank, so a translucent object's shadow has no noise.
        let rank = select(-1, i32(i + 5.0 * pattern) % DITHER_RANKS, radius > 6.0 * texel);
        let gap = blockerGap(lamp, map, lifted + plane * (away * spiral.heading), rank);
        blocked += f32(gap >= select(1.0, 3.0, rank >= 0) * texel + 0.5 * away);
        spiral = nextTurn(spiral);
    }
    return smoothstep(0.0, 1.0, 1.0 - blocked / TAPS);
}

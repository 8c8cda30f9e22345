// Rays through a volume, and a coarse map of its empty space, which lets them skip that space.
//
// The map is itself a volume, BLOCKS a side, whose red is the number of blocks to the nearest one with
// anything in it, counting a diagonal step as one. It takes a pass of blockClearance, and one of
// spreadClearance along each axis.
#include <volume>

const BLOCKS = 16.0;
const MOST_CLEARANCE = 5.0;

// 0 if the density may pass `level` anywhere in a block, and else the most that the map holds.
fn blockClearance(volume: texture_2d<f32>, position: vec2f, level: f32) -> vec4f {
    let side = volumeSide(volume) / BLOCKS;
    let block = atlasToVoxel(position, BLOCKS);
    let first = floor(block * side - 0.5);
    let last = ceil((block + 1.0) * side - 0.5);
    var most = 0.0;
    for (var z = first.z; z <= last.z; z += 1.0) {
        for (var y = first.y; y <= last.y; y += 1.0) {
            for (var x = first.x; x <= last.x; x += 1.0) {
                most = max(most, voxelAt(volume, vec3f(x, y, z)).r);
            }
        }
    }
    return vec4f(select(MOST_CLEARANCE, 0.0, most > level));
}

// Spreads the map's clearance along one axis.
fn spreadClearance(map: texture_2d<f32>, position: vec2f, axis: vec3f) -> vec4f {
    let block = atlasToVoxel(position, BLOCKS);
    var least = MOST_CLEARANCE;
    for (var i = 1.0 - MOST_CLEARANCE; i < MOST_CLEARANCE; i += 1.0) {
        least = min(least, max(abs(i), voxelAt(map, block + i * axis).r));
    }
    return vec4f(least);
}

// The distances along a ray at which it enters and leaves a cube about the origin. It misses if x > y.
fn cubeSpan(start: vec3f, ray: vec3f, reach: f32) -> vec2f {
    let rate = 1.0 / select(ray, vec3f(1e-6), abs(ray) < vec3f(1e-6));
    let enter = -start * rate - reach * abs(rate);
    let leave = -start * rate + reach * abs(rate);
    return vec2f(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(leave.x, min(leave.y, leave.z)));
}

// How far a ray can go from a point and meet nothing: 0 in a block with something in it.
fn leap(map: texture_2d<f32>, point: vec3f, ray: vec3f) -> f32 {
    let place = clamp((point + 1.0) * (0.5 * BLOCKS), vec3f(0.0), vec3f(BLOCKS - 1e-3));
    let clearance = voxelAt(map, floor(place)).r;
    return select(0.0, cubeSpan(fract(place) - 0.5, ray, clearance - 0.5).y * (2.0 / BLOCKS) + 1e-3, clearance > 0.0);
}

#include <distance>
#include <volume>

struct Uniforms {
    volumeSize: f32,
    mode: i32,
    rounding: f32,
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var volume: texture_2d<f32>;
@group(0) @binding(2) var other: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

const JOIN = 0;
const INTERSECT = 1;
const SUBTRACT = 2;

// The signed distance of the result, and the other volume's share in its colour.
fn combined(a: f32, b: f32) -> vec2f {
    let blend = 0.25 * u.rounding;
    let width = 2.0 * blend + 0.02;
    switch u.mode {
        case JOIN: { return vec2f(sdUnion(a, b, blend), 0.5 + (a - b) / width); }
        case INTERSECT: { return vec2f(sdIntersection(a, b, blend), 0.5 + (b - a) / width); }
        case SUBTRACT: { return vec2f(sdIntersection(a, -b, blend), 0.5 - (a + b) / width); }
        default: { return vec2f(mix(a, b, u.amount), u.amount); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let voxel = textureLoad(volume, vec2i(position.xy), 0);
    let second = sampleVolume(other, linearSampler, atlasToPoint(position.xy, u.volumeSize));
    let result = combined(densityToDistance(voxel.r), densityToDistance(second.r));
    return paintedVoxel(distanceToDensity(result.x), mix(voxelColor(voxel), voxelColor(second), saturate(result.y)));
}

#include <distance>
#include <picture>
#include <volume>

struct Uniforms {
    time: f32,
    volumeSize: f32,
    shape: i32,
    size: f32,
    slices: f32,
    invert: i32,
    tilt: f32,
    rounding: f32,
    hollow: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var volume: texture_2d<f32>;

const BOX = 1;
const WEDGE = 2;
const SLICES = 3;

// The signed distance to what is kept.
fn cutter(point: vec3f) -> f32 {
    let phase = u.speed * u.time;
    let leant = vec3f(rotate(point.xy, radians(u.tilt)), point.z);
    let level = rotate(leant.xz, TAU * phase);
    switch u.shape {
        case BOX: { return sdCuboid(vec3f(level, leant.y), vec3f(0.8 * u.size)); }
        case WEDGE: { return length(level) * sin(clamp(TAU * (abs(turnsOf(level)) - 0.5 * u.size), -1.5, 1.5)); }
        case SLICES: { return (zigzag(leant.y * u.slices - 2.0 * phase) - u.size) / u.slices; }
        default: { return sdSphere(point, u.size); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let voxel = textureLoad(volume, vec2i(position.xy), 0);
    let solid = densityToDistance(voxel.r);
    let wall = select(solid, max(solid, -solid - mix(0.24, 0.04, u.hollow)), u.hollow > 0.0);
    let kept = cutter(atlasToPoint(position.xy, u.volumeSize)) * select(1.0, -1.0, u.invert != 0);
    return withDensity(voxel, distanceToDensity(sdIntersection(wall, kept, 0.2 * u.rounding)));
}

#include <oklab>
#include <picture>
#include <solidnoise>
#include <volume>

struct Uniforms {
    time: f32,
    volumeSize: f32,
    source: i32,
    bands: f32,
    shift: f32,
    scale: f32,
    seed: i32,
    startColor: vec3f,
    middleColor: vec3f,
    endColor: vec3f,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var volume: texture_2d<f32>;

const HEIGHT = 0;
const RADIUS = 1;
const DENSITY = 2;

fn tone(point: vec3f, density: f32) -> f32 {
    switch u.source {
        case HEIGHT: { return 0.5 + 0.5 * point.y; }
        case RADIUS: { return length(point); }
        case DENSITY: { return density; }
        default: { return 0.5 + 0.7 * solidNoise(point * (0.7 * u.scale) + 0.3, u.seed, vec2f(1.0, 0.0)).w; }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let voxel = textureLoad(volume, vec2i(position.xy), 0);
    let along = 2.0 * zigzag(u.bands * tone(atlasToPoint(position.xy, u.volumeSize), voxel.r) + 2.0 * (u.shift + u.speed * u.time));
    let end = select(srgbToCones(u.startColor), srgbToCones(u.endColor), along > 1.0);
    return paintedVoxel(voxel.r, conesToSrgb(mix(srgbToCones(u.middleColor), end, abs(along - 1.0))));
}

// The light from all around: built-in surroundings, or a panorama.
//
// `blurred` holds the panorama as ever rougher surfaces reflect it, in LEVELS bands one above another. The last band
// is its diffuse light.
#include "../../../common/wgsl/reflectance.wgsl"

struct Surroundings { surroundings: i32, hasPanorama: i32, ambient: f32, ambientAngle: f32 }

@group(0) @binding(10) var<uniform> around: Surroundings;
@group(0) @binding(11) var panorama: texture_2d<f32>;
@group(0) @binding(12) var blurred: texture_2d<f32>;
@group(0) @binding(13) var panoramaSampler: sampler;

const LEVELS = 5.0;
const BAND = vec2f(128.0, 64.0);

// The middle of a panorama lies ahead, along -z.
fn panoramaUV(way: vec3f) -> vec2f {
    return 0.5 + vec2f(atan2(way.x, 1e-9 - way.z), 2.0 * asin(clamp(way.y, -1.0, 1.0))) / TAU;
}

// The sampler repeats, so a read keeps `edge` away from the poles.
fn offPoles(uv: vec2f, edge: f32) -> vec2f {
    return vec2f(uv.x, clamp(uv.y, edge, 1.0 - edge));
}

fn panoramaLight(way: vec3f, level: f32) -> vec3f {
    let uv = panoramaUV(way);
    let edge = min(0.5 * exp2(level + 1.0) / f32(textureDimensions(panorama).y), 0.5);
    return srgbToLinear(textureSampleLevel(panorama, panoramaSampler, offPoles(uv, edge), level).rgb);
}

fn bandLight(uv: vec2f, band: f32) -> vec3f {
    let within = offPoles(uv, 0.5 / BAND.y);
    return textureSampleLevel(blurred, panoramaSampler, vec2f(uv.x, (band + within.y) / LEVELS), 0.0).rgb;
}

// The light from a direction, as a surface of that roughness reflects it. The built-in surroundings go round with the
// camera, and a panorama stays where it is.
fn ambientLight(view: View, way: vec3f, roughness: f32) -> vec3f {
    let turned = way * eulerAxes(vec3f(0.0, radians(around.ambientAngle), 0.0));
    if around.hasPanorama == 0 {
        return around.ambient * roomLight(around.surroundings, turned * levelAxes(view), roughness);
    }
    let level = min(saturate(roughness) * LEVELS, LEVELS - 1e-3);
    let uv = panoramaUV(turned);
    var sharper = bandLight(uv, max(floor(level) - 1.0, 0.0));
    var share = fract(level);
    if level < 1.0 {
        let texels = 2.0 * roughness * roughness * f32(textureDimensions(panorama).x) / TAU;
        sharper = panoramaLight(turned, log2(max(texels, 1.0)));
        share *= share * share;
    }
    return around.ambient * mix(sharper, bandLight(uv, floor(level)), share);
}

#include <slopes>
#include "../../../common/wgsl/soften.wgsl"

struct Uniforms {
    resolution: vec2f,
    time: f32,
    hasNormals: i32,
    channel: i32,
    depth: f32,
    smoothing: f32,
    angle: f32,
    elevation: f32,
    nearness: f32,
    lightColor: vec3f,
    intensity: f32,
    ambient: vec3f,
    shine: f32,
    gloss: f32,
    metal: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var soft: texture_2d<f32>;
@group(0) @binding(4) var tex: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

// The standard deviation of the blur, in pixels.
fn softening() -> f32 {
    return 0.01 * u.smoothing * shorterSide(u.resolution);
}

fn normalAt(position: vec2f) -> vec3f {
    if u.hasNormals != 0 {
        // Where the map is transparent, the surface is flat.
        let map = textureSampleLevel(tex, linearSampler, position / u.resolution, 0.0);
        return normalize(2.0 * map.rgb - map.a + vec3f(0.0, 0.0, 1.0001 - map.a));
    }
    let slopes = slopesAt(soft, linearSampler, position, softening());
    return reliefNormal(slopes, u.channel, 0.01 * u.depth * shorterSide(u.resolution));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let normal = normalAt(position.xy);

    // In units of the lamp's distance from the centre, so that the centre is lit alike at any nearness.
    let lamp = towardsLight(radians(u.angle) + TAU * u.speed * u.time, radians(u.elevation));
    let toLamp = lamp - vec3f(2.0 * u.nearness * pixelToPoint(position.xy, u.resolution), 0.0);
    let direction = normalize(toLamp);
    let falling = srgbToLinear(u.lightColor) * u.intensity * 1.5 / (0.25 + dot(toLamp, toLamp)) * saturate(dot(normal, direction));

    // Trowbridge and Reitz's spread of tiny facets, whose long tail makes a highlight look real.
    let spread = exp2(-2.0 - 7.0 * u.gloss);
    let mirrored = saturate(dot(normal, normalize(direction + vec3f(0.0, 0.0, 1.0))));
    let lobe = spread / mix(1.0, spread, mirrored * mirrored);
    let highlight = u.shine * lobe * lobe * (0.3 + 3.0 * u.gloss);

    let surface = srgbToLinear(straightColor(pixel));
    let scattered = surface * (srgbToLinear(u.ambient) + falling * (1.0 - 0.7 * u.metal));
    let light = scattered + falling * highlight * mix(vec3f(1.0), 3.0 * surface, u.metal);
    // Light above the knee eases towards white.
    let over = max(light - 0.7, vec3f(0.0));
    return premultiply(linearToSrgb(light - over + 0.3 * over / (0.3 + over)), pixel.a);
}

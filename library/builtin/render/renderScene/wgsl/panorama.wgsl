// Prepares a panorama for surroundings.wgsl.
#include "surroundings.wgsl"

@group(0) @binding(14) var linearPanorama: texture_2d<f32>;

// A small copy of the panorama in linear light, so that its mip levels keep the energy of a sun.
@fragment
fn linearise(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(panorama));
    let cell = size / (4.0 * BAND);
    let taps = clamp(ceil(cell), vec2f(1.0), vec2f(8.0));
    var sum = vec3f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            sum += srgbToLinear(textureLoad(panorama, vec2i((floor(position.xy) + vec2f(x, y) / taps) * cell), 0).rgb);
        }
    }
    return vec4f(min(sum / (taps.x * taps.y), vec3f(6e4)), 1.0);
}

// Each band samples the GGX lobe of its roughness, from a mip level whose texels are as far apart as the samples.
@fragment
fn blur(@builtin(position) position: vec4f) -> @location(0) vec4f {
    const SAMPLES = 128.0;
    let angles = (fract(position.xy / BAND) - 0.5) * vec2f(TAU, 0.5 * TAU);
    let axes = axesAround(vec3f(sin(angles.x) * cos(angles.y), sin(angles.y), -cos(angles.x) * cos(angles.y)));
    let roughness = (floor(position.y / BAND.y) + 1.0) / LEVELS;
    let slope = roughness * roughness;
    var sum = vec4f(0.0);
    for (var i = 0.5; i < SAMPLES; i += 1.0) {
        let tangent2 = slope * slope * i / (SAMPLES - i);
        let tilt = heading(2.0 * atan(sqrt(tangent2)));
        let spacing = sqrt(2.0 * TAU / SAMPLES) * (slope + tangent2 / slope) / (1.0 + tangent2);
        let level = max(log2(spacing * f32(textureDimensions(linearPanorama).x) / TAU), 0.0);
        let way = axes * vec3f(tilt.y * heading(GOLDEN_ANGLE * i), tilt.x);
        let uv = panoramaUV(way);
        let edge = min(0.5 * spacing / TAU, 0.5);
        let light = textureSampleLevel(linearPanorama, panoramaSampler, offPoles(uv, edge), level);
        sum += max(tilt.x, 0.0) * vec4f(light.rgb, 1.0);
    }
    return vec4f(sum.rgb / sum.a, 1.0);
}

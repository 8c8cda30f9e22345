#include <footprint>
#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    amount: f32,
    scale: f32,
    roughness: f32,
    speed: f32,
    octaves: i32,
    seed: i32,
    edges: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let clock = heading(TAU * u.speed * u.time);
    var point = pixelToPoint(position.xy, u.resolution);
    // The seed is set apart so that the warp does not follow a fractalNoise with the same one.
    var octave = firstOctave(u.scale, u.seed + 1000, clock);
    for (var i = 0; i < u.octaves; i++) {
        point += 0.01 * u.amount * visibleWeight(octave, u.resolution) * octaveNoise(octave, point);
        octave = nextOctave(octave, i, u.roughness, clock);
    }

    let uv = pointToUV(point, u.resolution);
    return sampleFootprint(inputTex, inputSampler, uv, dpdxFine(uv), dpdyFine(uv), u.edges);
}

#include <chance>
#include <color>
#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    amount: f32,
    size: f32,
    saturation: f32,
    seed: i32,
    rate: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let seed = flickerSeed(u.seed, u.time, u.rate);
    let wanted = 0.01 * u.size * shorterSide(u.resolution);
    let size = max(wanted, 1.0);
    // Each pattern has its own lattice, or the still points of the noise would show as a mesh.
    let place = complexProduct(position.xy - 0.5 * u.resolution, vec2f(0.48, 0.14)) / size + chances(vec2f(0.0), seed).xy;
    let shade = simplexNoise(place, seed, vec2f(1.0, 0.0)).x;
    let hue = simplexNoise(place.yx + 0.4, seed + 1, vec2f(1.0, 0.0)) * mat3x2f(1.0, 0.0, -0.5, 0.87, -0.5, -0.87);
    let grain = (shade + u.saturation * hue) * (wanted / size);

    let rgb = straightColor(pixel);
    let room = min(rgb, 1.0 - rgb);
    return pixel + vec4f(pixel.a * clamp(0.8 * u.amount * grain * sqrt(rgb * (1.0 - rgb)), -room, room), 0.0);
}

// Each sector is read at three places in a copy that is blurred just enough to fill the gaps between them.
#include <slopes>
#include "../../../common/wgsl/soften.wgsl"

struct Uniforms {
    resolution: vec2f,
    radius: f32,
    sharpness: f32,
    flow: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var soft: texture_2d<f32>;
@group(0) @binding(4) var grain: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

fn radius() -> f32 {
    return 0.01 * u.radius * shorterSide(u.resolution);
}

// The standard deviation of the blur, in pixels.
fn softening() -> f32 {
    return 0.14 * radius();
}

// The structure tensor around each place, at a quarter of the size: a vector at twice the angle of the
// slopes, whose length is 1 where they all agree.
@fragment
fn measureGrain(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let center = position.xy * u.resolution / max(floor(0.25 * u.resolution), vec2f(1.0));
    var sum = vec3f(0.0);
    var spoke = vec2f(radius(), 0.0);
    for (var i = 0; i < 12; i++) {
        let place = clamp(center + spoke * sqrt((f32(i) + 0.5) / 12.0), vec2f(0.5), u.resolution - 0.5);
        let slopes = slopesAt(soft, linearSampler, place, 3.0 * softening());
        let squares = vec2f(dot(slopes.across, slopes.across), dot(slopes.upward, slopes.upward));
        sum += vec3f(squares.x - squares.y, 2.0 * dot(slopes.across, slopes.upward), squares.x + squares.y);
        spoke = rotate(spoke, 2.3999632);
    }
    return vec4f(sum.xy / (sum.z + 1e-9), 0.0, 1.0);
}

// The copy is too smooth to need interpolating, which would cost a CPU driver four reads for one.
fn softAt(position: vec2f) -> vec4f {
    return textureLoad(soft, vec2i(clamp(position, vec2f(0.0), u.resolution - 1.0)), 0);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let doubled = textureSampleLevel(grain, linearSampler, position.xy / u.resolution, 0.0).xy;
    let across = heading(0.5 * TAU * turnsOf(doubled));
    let stretch = 1.0 + u.flow * length(doubled);
    let brush = radius() * mat2x2f(across / stretch, vec2f(-across.y, across.x) * stretch);

    // Every sector holds the pixel itself, so that one across an edge from it is never calm.
    let own = mix(pixel, softAt(position.xy), 0.6);
    var sum = vec4f(0.0);
    var total = 0.0;
    var spoke = vec2f(1.0, 0.0);
    for (var i = 0; i < 8; i++) {
        let a = softAt(position.xy + brush * (0.42 * spoke));
        let b = softAt(position.xy + brush * complexProduct(spoke, vec2f(0.72, 0.2)));
        let c = softAt(position.xy + brush * complexProduct(spoke, vec2f(0.92, -0.2)));
        let mean = (a + b + c) / 3.0;
        let variance = dot(a - mean, a - mean) + dot(b - mean, b - mean) + dot(c - mean, c - mean) + 0.4 * dot(own - mean, own - mean);
        let weight = pow(1.0 + 2000.0 * min(variance, 4.0), -1.0 - 5.0 * u.sharpness);
        sum += weight * mean;
        total += weight;
        spoke = rotate(spoke, TAU / 8.0);
    }
    return sum / total;
}

// The picture is shrunk to a grid in the corner of a texture, spread there by the shape of the iris, and
// enlarged again. The grid's cells grow as the root of the radius, which holds the taps near 20 for each
// pixel of the output while the edge of a disc gets ever sharper against its size.
#include <color>
#include <picture>
#include <rows>

struct Uniforms {
    resolution: vec2f,
    radius: f32,
    highlights: f32,
    roundness: f32,
    blades: f32,
    angle: f32,
    rim: f32,
    squeeze: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var iris: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

// The largest radius, in cells. The iris texture is 2 * MAX_REACH + 1 texels a side.
const MAX_REACH = 17.0;

fn radius() -> f32 {
    return 0.01 * u.radius * shorterSide(u.resolution);
}

// The side of a cell, in pixels.
fn cellSide() -> f32 {
    return max(max(sqrt(radius()) / 1.45, radius() / (MAX_REACH - 0.5)), 1.0);
}

fn gridSize() -> vec2f {
    return ceil(u.resolution / cellSide());
}

// Light is divided by 1 - boost * its brightest channel, which enlarge undoes.
fn boost() -> f32 {
    return 1.0 - exp2(-5.0 * u.highlights);
}

fn peakOf(light: vec4f) -> f32 {
    return maxChannel(light.rgb) / max(light.a, 1e-4);
}

fn boostedLight(texel: vec2f) -> vec4f {
    let light = pixelToLinear(textureLoad(source, vec2i(texel), 0));
    return vec4f(min(light.rgb / (1.0 - boost() * saturate(peakOf(light))), vec3f(6e4)), light.a);
}

@fragment
fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let low = floor(position.xy) * cellSide();
    let high = min(low + cellSide(), u.resolution);
    let first = floor(low);
    let last = select(vec2f(-1.0), ceil(high) - 1.0, all(low < high));
    var sum = vec4f(0.0);
    for (var texel = first; texel.y <= last.y; texel = nextInRows(texel, first, last)) {
        let overlap = min(texel + 1.0, high) - max(texel, low);
        sum += overlap.x * overlap.y * boostedLight(texel);
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-9);
}

// The weight of the cell at each offset from the one being gathered.
@fragment
fn aperture(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let reach = radius() / cellSide();
    let offset = (MAX_REACH - floor(position.xy)) * vec2f(u.squeeze, 1.0);
    let sector = (turnsOf(offset) - 0.25 - u.angle / 360.0) * u.blades;
    let straight = cos(0.5 * TAU / u.blades) / cos((fract(sector) - 0.5) * TAU / u.blades);
    let edge = reach * mix(straight, 1.0, u.roundness);
    let outward = saturate(length(offset) / max(edge, 1e-3));
    let profile = select(1.0 + u.rim * outward * outward, mix(1.0, 0.05 + pow(outward + 1e-6, 5.0), u.rim), u.rim > 0.0);
    return vec4f(saturate(edge + 0.5 - length(offset)) * profile);
}

// Cells beyond the edges do not count, so that the edges neither fade nor streak.
@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = floor(position.xy);
    let reach = floor((radius() / cellSide() + 0.499) / vec2f(u.squeeze, 1.0));
    let first = max(cell - reach, vec2f(0.0));
    let last = select(vec2f(-1.0), min(cell + reach, gridSize() - 1.0), all(cell < gridSize()));
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var other = first; other.y <= last.y; other = nextInRows(other, first, last)) {
        let weight = textureLoad(iris, vec2i(other - cell + MAX_REACH), 0).r;
        sum += weight * textureLoad(source, vec2i(other), 0);
        total += weight;
    }
    return sum / max(total, 1e-6);
}

@fragment
fn enlarge(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = min(position.xy / cellSide(), gridSize() - 0.5);
    let light = textureSampleLevel(source, linearSampler, place / u.resolution, 0.0);
    return linearToPixel(vec4f(light.rgb * max(1.0 / (1.0 + boost() * peakOf(light)), 1.0 - boost()), light.a));
}

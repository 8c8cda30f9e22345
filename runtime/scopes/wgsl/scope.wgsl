// Counts the levels of a picture's red, green and blue in each of COLUMNS strips, and plots the counts.
#include <tone>

const LEVELS = 256u;
const STRIPS = u32(COLUMNS);
// The picture is looked at in this many places, whatever its size.
const GRID = vec2u(512u, 256u);

struct Uniforms { resolution: vec2f, outputTransform: i32, outputExposure: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var sceneColor: texture_2d<f32>;
// Three counts for each level of each strip. The two names are one buffer.
@group(0) @binding(2) var<storage, read_write> tally: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read> counts: array<u32>;

// After the counts comes the largest of them, leaving out black and white, which would dwarf the rest.
const PEAK = STRIPS * LEVELS * 3u;

@compute @workgroup_size(64)
fn clear(@builtin(global_invocation_id) id: vec3u) {
    if id.x <= PEAK {
        atomicStore(&tally[id.x], 0u);
    }
}

@compute @workgroup_size(8, 8)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let texel = (2u * id.xy + 1u) * textureDimensions(sceneColor) / (2u * GRID);
    let pixel = gradePixel(textureLoad(sceneColor, texel, 0), u.outputTransform, u.outputExposure);
    let level = vec3u(pixel.rgb * 255.0 + 0.5);
    let first = id.x * STRIPS / GRID.x * LEVELS;
    for (var channel = 0u; channel < 3u; channel++) {
        let total = atomicAdd(&tally[(first + level[channel]) * 3u + channel], 1u) + 1u;
        if STRIPS == 1u && level[channel] > 0u && level[channel] < LEVELS - 1u {
            atomicMax(&tally[PEAK], total);
        }
    }
}

// The largest counts among the levels that a pixel spans, so that a lone one shows at any size.
fn countsAt(strip: u32, pixel: f32, pixels: f32) -> vec3f {
    let first = u32(floor(pixel) * f32(LEVELS) / pixels);
    let last = clamp(u32(ceil(pixel) * f32(LEVELS) / pixels), first + 1u, LEVELS);
    var most = vec3u(0u);
    for (var i = (strip * LEVELS + first) * 3u; i < (strip * LEVELS + last) * 3u; i += 3u) {
        most = max(most, vec3u(counts[i], counts[i + 1u], counts[i + 2u]));
    }
    return vec3f(most);
}

// Lays a trace over a dark ground with a line at each quarter of the levels.
fn plot(trace: vec3f, pixel: f32, pixels: f32) -> vec4f {
    let line = floor(4.0 * (pixel - 0.5) / pixels) != floor(4.0 * (pixel + 0.5) / pixels);
    let inks = mat3x3f(0.84, 0.14, 0.12, 0.06, 0.58, 0.12, 0.02, 0.2, 0.68);
    return vec4f(min(select(0.06, 0.16, line) + inks * trace, vec3f(1.0)), 1.0);
}

@fragment
fn histogram(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // Square roots, so that a few pixels show beside many.
    let heights = sqrt(countsAt(0u, position.x, u.resolution.x) / max(f32(counts[PEAK]), 1.0)) * 0.95 * u.resolution.y;
    return plot(0.8 * saturate(heights - floor(position.y)), position.x, u.resolution.x);
}

@fragment
fn waveform(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let density = countsAt(u32(position.x / u.resolution.x * f32(STRIPS)), position.y, u.resolution.y);
    return plot(sqrt(density / (density + 12.0)), position.y, u.resolution.y);
}

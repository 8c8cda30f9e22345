// Depth is read in opposite pairs. On any flat surface one of a pair rises as the other falls, so only
// hollows count, and neither the normals nor the camera need be known.
#include <geometry>
#include <stage>

struct Uniforms {
    resolution: vec2f,
    amount: f32,
    radius: f32,
    color: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var shade: texture_2d<f32>;

const PAIRS = 8.0;

// How shut in each place is, and its depth. The four texels of a square look in different directions.
@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / max(floor(0.5 * u.resolution), vec2f(1.0));
    let depth = depthAt(source, uv);
    let turn = 0.25 * dot(floor(position.xy) % 2.0, vec2f(2.0, 1.0));
    let reach = 0.01 * u.radius * depth / FOCAL_LENGTH;
    var spoke = 0.01 * u.radius * heading(0.5 * TAU * turn);
    var sum = 0.0;
    for (var i = 0.0; i < select(0.0, PAIRS, depth < FARTHEST); i += 1.0) {
        let share = (i + 0.25 + turn) / PAIRS;
        let offset = share * spoke * shorterSide(u.resolution) / u.resolution;
        let rise = depth - vec2f(depthAt(source, uv + offset), depthAt(source, uv - offset));
        // What is far in front casts no shade, and what is far behind takes none away.
        let sines = rise * inverseSqrt(rise * rise + share * share * reach * reach + 1e-4);
        let near = 1.0 - smoothstep(2.0, 6.0, max(rise.x, rise.y) / (reach + 1e-6));
        sum += near * saturate(sines.x + sines.y - 0.05);
        spoke = rotate(spoke, 2.3999632);
    }
    return vec4f(sum / PAIRS, depth, 0.0, 1.0);
}

@fragment
fn darken(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let depth = depthAt(source, position.xy / u.resolution);
    if depth >= FARTHEST {
        return pixel;
    }
    // These weights count each of the four directions equally, wherever the pixel lies among the texels.
    let size = vec2f(textureDimensions(shade));
    let place = position.xy * size / u.resolution;
    var sum = vec2f(0.0, 1e-6);
    for (var i = 0; i < 9; i++) {
        let texel = floor(place) + vec2f(vec2i(i % 3, i / 3)) - 1.0;
        let found = textureLoad(shade, vec2i(clamp(texel, vec2f(0.0), size - 1.0)), 0);
        let cover = saturate(1.5 - abs(texel + 0.5 - place));
        sum += vec2f(found.x, 1.0) * cover.x * cover.y / (1.0 + 400.0 * (found.y - depth) * (found.y - depth));
    }
    return vec4f(pixel.rgb * mix(u.color, vec3f(1.0), exp(-5.0 * u.amount * sum.x / sum.y)), pixel.a);
}

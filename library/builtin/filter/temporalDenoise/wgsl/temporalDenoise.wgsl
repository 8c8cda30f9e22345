#include <picture>

struct Uniforms { resolution: vec2f, noise: f32, frames: f32, follow: i32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var flow: texture_2d<f32>;
@group(0) @binding(3) var mean: texture_2d<f32>;
@group(0) @binding(4) var earlier: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;
@group(0) @binding(6) var counts: texture_2d<f32>;
@group(0) @binding(7) var broadFlow: texture_2d<f32>;

// A mean, and the number of frames that are in it.
struct Mean { @location(0) color: vec4f, @location(1) count: vec4f }

fn read(picture: texture_2d<f32>, position: vec2f) -> vec4f {
    return textureSampleLevel(picture, linearSampler, position / u.resolution, 0.0);
}

// How far a pixel has moved, in pixels.
fn movementAt(level: texture_2d<f32>, position: vec2f) -> vec2f {
    return f32(u.follow) * read(level, position).xy * 0.01 * shorterSide(u.resolution);
}

// Moves the mean to where its parts are now. A linear filter would blur it more in every frame, so this is a
// Catmull-Rom filter, in which one linear tap stands for the middle two texels on each axis.
@fragment
fn carry(@builtin(position) position: vec4f) -> Mean {
    let place = position.xy - movementAt(flow, position.xy);
    let t = fract(place - 0.5);
    let s = 1.0 - t;
    let outer = mat2x2f(-0.5 * t * s * s, -0.5 * t * t * s);
    let middle = 1.0 - outer[0] - outer[1];
    let weights = mat3x2f(outer[0], middle, outer[1]);
    let offsets = mat3x2f(vec2f(-1.0), t * (0.5 + t * (2.0 - 1.5 * t)) / middle, vec2f(2.0));
    var sum = vec4f(0.0);
    for (var i = 0; i < 9; i++) {
        let offset = vec2f(offsets[i % 3].x, offsets[i / 3].y);
        sum += weights[i % 3].x * weights[i / 3].y * read(mean, place - t + offset);
    }
    // Where the flow tears, the past may be that of something else, so little of it is kept.
    let movement = movementAt(broadFlow, position.xy);
    let parted = distance(movementAt(broadFlow, position.xy + movement), movementAt(broadFlow, position.xy - movement));
    let torn = parted / (length(movement) + 0.01 * shorterSide(u.resolution));
    let inFrame = all(place == clamp(place, vec2f(0.0), u.resolution));
    let count = read(counts, place).r * f32(inFrame);
    return Mean(sum, vec4f(mix(count, min(count, 1.5), smoothstep(0.3, 0.7, torn))));
}

@fragment
fn average(@builtin(position) position: vec4f) -> Mean {
    let now = textureLoad(inputTex, vec2i(position.xy), 0);
    let before = textureLoad(earlier, vec2i(position.xy), 0);
    // Noise mostly cancels over four by four pixels, and a true change does not.
    var nearby = vec4f(0.0);
    var corner = vec2f(1.5, 0.5);
    for (var i = 0; i < 4; i++) {
        nearby += 0.25 * (read(inputTex, position.xy + corner) - read(earlier, position.xy + corner));
        corner = vec2f(-corner.y, corner.x);
    }
    let change = max(length(nearby), 0.3 * distance(now, before)) / (0.01732 * u.noise + 1e-6);
    let count = min(textureLoad(counts, vec2i(position.xy), 0).r + 1.0, u.frames);
    let kept = (1.0 - 1.0 / count) * (1.0 - smoothstep(0.7, 1.5, change));
    let result = mix(now, before, kept);
    // The filter overshoots beside hard edges.
    let alpha = saturate(result.a);
    let rgb = clamp(result.rgb, vec3f(0.0), max(now.rgb, vec3f(alpha)));
    return Mean(vec4f(rgb, alpha), vec4f(1.0 / (1.0 - kept)));
}

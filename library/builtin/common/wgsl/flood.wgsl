// Jump flooding, at half the size. A texel holds the nearest point of the outline found so far in xy, in
// pixels of the picture, and in z how many texels the next pass looks around it.
#include <channel>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    channel: i32,
    level: f32,
    range: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;

const NOWHERE = vec2f(-1e6);

// The longest jump that the passes have time to halve down to 1.
const LONGEST_JUMP = 1024.0;

fn texel(position: vec2f) -> vec4f {
    return textureLoad(source, vec2i(clamp(position, vec2f(0.0), vec2f(textureDimensions(source)) - 1.0)), 0);
}

fn above(position: vec2f) -> f32 {
    return channelOf(texel(position), u.channel) - u.level;
}

// Marks each pixel beside the outline with the nearest point of it, judging by the slope towards the other side.
@fragment
fn seed(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let p = position.xy;
    let here = above(p);
    let around = vec4f(above(p + vec2f(1.0, 0.0)), above(p + vec2f(0.0, 1.0)), above(p - vec2f(1.0, 0.0)), above(p - vec2f(0.0, 1.0)));
    let drops = (here - around) * select(-1.0, 1.0, here > 0.0);
    let steepest = max(max(drops.xy, drops.zw), vec2f(0.0));
    let slope = select(-steepest, steepest, drops.xy > drops.zw);
    let onOutline = any((around > vec4f(0.0)) != vec4<bool>(here > 0.0));
    let nearest = select(NOWHERE, p + slope * abs(here) / max(dot(slope, slope), 1e-12), onOutline);
    return vec4f(nearest, 0.0, 0.0);
}

// The pixel at the centre of a texel of the flood.
fn pixelOf(position: vec2f) -> vec2f {
    return position * u.resolution / max(floor(0.5 * u.resolution), vec2f(1.0));
}

fn nearer(pixel: vec2f, best: vec2f, position: vec2f) -> vec2f {
    let other = texel(position).xy;
    return select(best, other, dot(other - pixel, other - pixel) < dot(best - pixel, best - pixel));
}

@fragment
fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixelOf(position.xy);
    var best = nearer(pixel, texel(pixel - 0.5).xy, pixel + 0.5);
    best = nearer(pixel, nearer(pixel, best, pixel + vec2f(0.5, -0.5)), pixel + vec2f(-0.5, 0.5));
    let range = 0.005 * u.range * shorterSide(u.resolution) + 2.0;
    return vec4f(best, min(exp2(floor(log2(range))), LONGEST_JUMP), 0.0);
}

@fragment
fn jump(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixelOf(position.xy);
    let own = texel(position.xy);
    var best = own.xy;
    var side = vec2f(own.z, 0.0);
    for (var i = 0; i < select(0, 4, own.z >= 1.0); i++) {
        let next = vec2f(-side.y, side.x);
        best = nearer(pixel, nearer(pixel, best, position.xy + side), position.xy + side + next);
        side = next;
    }
    return vec4f(best, 0.5 * own.z, 0.0);
}

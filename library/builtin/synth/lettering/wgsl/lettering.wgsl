// Blurs the shadow, and colours the layers that letters.wgsl has drawn.
#include <gaussian>
#include <glyphs>

struct Settings {
    resolution: vec2f,
    size: f32,
    color: vec3f,
    opacity: f32,
    fillOpacity: f32,
    outlineColor: vec3f,
    outlineOpacity: f32,
    shadow: i32,
    shadowColor: vec3f,
    shadowOpacity: f32,
    shadowSoftness: f32,
    unitColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Settings;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var coverageTex: texture_2d<f32>;
@group(0) @binding(3) var emojiTex: texture_2d<f32>;
@group(0) @binding(4) var glyphTable: texture_2d<f32>;

fn sigma() -> f32 {
    return u.shadowSoftness * u.size * u.resolution.y;
}

@fragment
fn across(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, sigma());
}

@fragment
fn upward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(sigma()));
}

fn paint(color: vec3f) -> vec4f {
    return vec4f(saturate(color), 1.0);
}

@fragment
fn compose(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let coverage = textureLoad(coverageTex, vec2i(position.xy), 0);
    let fill = saturate(coverage.r);
    let tint = coverage.b / max(coverage.r, 1e-6);
    let fillOpacity = u.fillOpacity * glyphText(glyphTable).alpha;
    var color = fill * fillOpacity * mix(paint(u.color), paint(u.unitColor), tint);
    color += max(saturate(coverage.g) - fill, 0.0) * u.outlineOpacity * paint(u.outlineColor);
    let emoji = textureLoad(emojiTex, vec2i(position.xy), 0) * fillOpacity;
    color = emoji + (1.0 - emoji.a) * color;
    if (u.shadow != 0) {
        let shade = saturate(widenColumns(source, position.xy, sigma()).r);
        color += (1.0 - color.a) * shade * u.shadowOpacity * paint(u.shadowColor);
    }
    return u.opacity * color;
}

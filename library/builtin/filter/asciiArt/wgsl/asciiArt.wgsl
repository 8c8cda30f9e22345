#include <color>
#include <mosaic>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    glyphs: i32,
    scale: f32,
    outlines: f32,
    gamma: f32,
    invert: i32,
    sourceColor: f32,
    color: vec3f,
    backing: f32,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var means: texture_2d<f32>;
@group(0) @binding(3) var choices: texture_2d<f32>;
@group(0) @binding(4) var font: texture_2d<f32>;
@group(0) @binding(5) var fontSampler: sampler;
@group(0) @binding(6) var inputSampler: sampler;

const GLYPH = vec2f(6.0, 9.0); // the texels of a character's cell in the font
const TONES = 11.0;            // characters in a set
const STROKES = 33.0;          // the first of the four that follow the sets

fn mosaic() -> Mosaic {
    return Mosaic(u.resolution, max(shorterSide(u.resolution) / u.scale, 3.0) * GLYPH / GLYPH.y, 0.0);
}

fn toneAt(texel: vec2i) -> f32 {
    let mean = textureLoad(means, clamp(texel, vec2i(0), vec2i(textureDimensions(means)) - 1), 0);
    return saturate(select(luma(mean.rgb), mean.a - luma(mean.rgb), u.invert != 0));
}

@fragment
fn average(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return mosaicMean(mosaic(), inputTex, inputSampler, position.xy);
}

// Picks each cell's character.
@fragment
fn choose(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let tone = toneAt(texel);
    let sides = vec4f(toneAt(texel + vec2i(1, 0)), toneAt(texel + vec2i(0, 1)), toneAt(texel - vec2i(1, 0)), toneAt(texel - vec2i(0, 1)));
    let slope = sides.xy - sides.zw;
    // Only the light side of an edge takes the stroke, which keeps outlines one character thick.
    let onEdge = length(slope) > 1.5 * (1.0 - sqrt(u.outlines)) + 0.02 && tone > dot(sides, vec4f(0.25)) + 0.01;
    let stroke = STROKES + 4.0 * fract(0.25 * round(8.0 * turnsOf(slope / GLYPH)));
    let weight = min(floor(pow(max(tone, 1e-6), 1.0 / u.gamma) * TONES), TONES - 1.0);
    return vec4f(select(f32(u.glyphs) * TONES + weight, stroke, onEdge));
}

@fragment
fn draw(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let grid = mosaic();
    let place = mosaicPlace(grid, position.xy) + 0.5;
    let texel = mosaicTexel(grid, floor(place));
    let mean = textureLoad(means, texel, 0);

    // Dots are square, and blend only over the pixel that lies on their border.
    let dots = fract(place) * GLYPH;
    let crisp = round(dots) + clamp((dots - round(dots)) * max(grid.pitch.y / GLYPH.y, 1.0), vec2f(-0.5), vec2f(0.5));
    let inFont = crisp + vec2f(textureLoad(choices, texel, 0).x * GLYPH.x, 0.0);
    let ink = textureSampleLevel(font, fontSampler, inFont / vec2f(textureDimensions(font)), 0.0).x;

    // The weight of a character already shows the tone, so its colour need not be as dark as the picture's.
    let rgb = straightColor(mean);
    let vivid = select(rgb * inverseSqrt(max(maxChannel(rgb), 1e-3)), 0.7 * rgb, u.invert != 0);
    let text = mix(u.backing * mean, vec4f(mix(u.color, vivid, u.sourceColor), 1.0), ink);
    return overGround(text, u.groundColor, u.groundOpacity);
}

// Draws each copy as one quad. Shapes and letters are worked out for each pixel, so they are sharp at any size.
#include <glyphs>
#include "copies.wgsl"
#include "figures.wgsl"

struct Uniforms {
    resolution: vec2f,
    shape: i32,
    copySize: f32,
    turn: f32,
    sides: f32,
    inset: f32,
    stretch: f32,
    rounding: f32,
    outline: f32,
    tint: f32,
    opacity: f32,
    centerX: f32,
    centerY: f32,
    angle: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var glyphTable: texture_2d<f32>;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var pictureSampler: sampler;

const LETTERS = 4;
const PICTURE = 5;

// The copies show no more of a text than this many glyphs.
const MOST_GLYPHS = 1024;
// How far above its baseline the middle of a capital letter is, in ems.
const LETTER_MIDDLE = 0.35;

// What one copy shows. Its lengths are in units of the copy's size, from the copy's place.
struct Item {
    low: vec2f,
    high: vec2f,
    glyphs: vec3i, // the first glyph that it may show, the one after the last, and the rank of those that it shows
}

struct Quad {
    @builtin(position) clip: vec4f,
    @location(0) within: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    // The side of a pixel and the width of the outline, in the units of `within`, and then the opacity.
    @location(2) @interpolate(flat) measures: vec3f,
    @location(3) @interpolate(flat) glyphs: vec3i,
}

// Where the origin of a glyph lies in its copy, with y downwards.
fn glyphOrigin(glyph: Glyph) -> vec2f {
    return glyph.origin - glyph.pivot + vec2f(0.0, LETTER_MIDDLE);
}

fn lettersOf(index: i32) -> Item {
    let text = glyphText(glyphTable);
    let rank = index % (i32(text.lastRank) + 1);
    var item = Item(vec2f(0.0), vec2f(0.0), vec3i(MOST_GLYPHS, 0, rank));
    for (var i = 0; i < min(text.count, MOST_GLYPHS); i++) {
        let glyph = glyphAt(glyphTable, i);
        if i32(glyph.rank) == rank {
            let box = (glyphOrigin(glyph).xyxy + vec4f(glyph.low, glyph.high)) * vec4f(1.0, -1.0, 1.0, -1.0);
            item = Item(min(item.low, box.xw), max(item.high, box.zy), vec3i(min(item.glyphs.x, i), i + 1, rank));
        }
    }
    return item;
}

fn itemOf(index: i32, outline: f32) -> Item {
    if u.shape == LETTERS {
        return lettersOf(index);
    }
    var corner = vec2f(0.5 + select(0.0, 0.5 * u.stretch, u.shape <= BOX), 0.5) + 0.5 * outline;
    if u.shape == PICTURE {
        corner = 0.5 * pictureExtent(vec2f(textureDimensions(picture)));
    }
    return Item(-corner, corner, vec3i(0));
}

// A grid has an instance for each row, and the other layouts have one for each copy.
@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Quad {
    let index = i32(instance) * select(1, copying.columns, LAYOUT == ON_GRID) + i32(vertex / 6u);
    let extent = pictureExtent(u.resolution);
    var spot = placeCopy(index, extent);
    var bearing = 0.0;
    if LAYOUT == ON_GRID || LAYOUT == ON_RING {
        bearing = radians(u.angle);
        let point = rotate(spot.position.xy, bearing) + placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
        spot.position = vec3f(point, 0.0);
        spot.direction = rotate(spot.direction, bearing);
        spot.source = guideAt(point, extent);
    }
    let look = varyCopy(index, spot, extent);

    // A copy too small for the pixels is drawn larger and fainter, so that it does not flicker.
    let wanted = 0.01 * u.copySize * look.size;
    let size = max(wanted, crispEdge(u.resolution));
    let pixel = 1.0 / (size * shorterSide(u.resolution));
    let outline = 0.01 * u.outline / size;
    let item = itemOf(index, outline);
    let corner = vertex % 6u;
    let isHigh = vec2<bool>(corner % 2u == 1u, corner >= 2u && corner != 3u);
    let within = select(item.low - pixel, item.high + pixel, isHigh);
    let point = spot.position.xy + look.offset.xy + size * rotate(within, radians(u.turn) + look.turn + look.aligned);
    let measures = vec3f(pixel, outline, u.opacity * wanted * wanted / (size * size));
    return Quad(particleClip(point / extent + 0.5, spot.shown), within, look.color, measures, item.glyphs);
}

fn paintLetters(quad: Quad) -> vec4f {
    let pixel = quad.measures.x;
    var ink = 0.0;
    var emoji = vec4f(0.0);
    for (var i = quad.glyphs.x; i < quad.glyphs.y; i++) {
        let glyph = glyphAt(glyphTable, i);
        let point = quad.within * vec2f(1.0, -1.0) - glyphOrigin(glyph);
        if i32(glyph.rank) != quad.glyphs.z || any(point < glyph.low - pixel) || any(point > glyph.high + pixel) {
            continue;
        }
        let shape = glyphShape(glyphTable, glyph.shape);
        if shape.bands > 0 {
            ink += glyphCoverage(glyphTable, shape, point, pixel);
        } else {
            emoji = glyphPicture(glyphTable, shape, point, pixel, straightColor(quad.color)) * quad.color.a;
        }
    }
    return emoji + (1.0 - emoji.a) * min(ink, 1.0) * quad.color;
}

fn paintPicture(quad: Quad) -> vec4f {
    let pixel = quad.measures.x;
    let size = vec2f(textureDimensions(picture));
    // Half a level finer than the pixel keeps a small picture crisp.
    let level = max(log2(pixel * shorterSide(size)) - 0.5, 0.0);
    let color = textureSampleLevel(picture, pictureSampler, pointToUV(quad.within, size), level);
    let covered = saturate((0.5 * pictureExtent(size) - abs(quad.within)) / pixel + 0.5);
    return covered.x * covered.y * color * mix(vec4f(1.0), quad.color, u.tint);
}

fn paintFigure(quad: Quad) -> vec4f {
    let away = figureDistance(Figure(u.shape, 0.5, u.sides, u.inset, u.stretch, u.rounding), quad.within);
    let edge = 1.5 * quad.measures.x;
    let reach = 0.5 * quad.measures.y;
    return quad.color * (inside(away - reach, edge) - select(0.0, inside(away + reach, edge), reach > 0.0));
}

@fragment
fn main(quad: Quad) -> @location(0) vec4f {
    switch u.shape {
        case LETTERS: { return quad.measures.z * paintLetters(quad); }
        case PICTURE: { return quad.measures.z * paintPicture(quad); }
        default: { return quad.measures.z * paintFigure(quad); }
    }
}

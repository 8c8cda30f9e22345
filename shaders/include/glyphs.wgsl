// Reads the glyph table of an effect whose externalTexture is "glyphTable". Lengths are in ems, and y runs downwards.
// A letter is drawn from its curves, so it is sharp at any size.

const GLYPH_TABLE_WIDTH = 2048;

// The texel at an address, which counts along the rows of the table.
fn glyphTexel(table: texture_2d<f32>, address: i32) -> vec4f {
    return textureLoad(table, vec2i(address % GLYPH_TABLE_WIDTH, address / GLYPH_TABLE_WIDTH), 0);
}

struct GlyphText {
    count: i32,    // of the glyphs
    lastRank: f32, // that of the unit which is animated last
    onPath: bool,  // Places are then measured from the top left of the picture, and not from the text's position.
    alpha: f32,    // that of the parameter color, or 1 if it has none
}

// What holds for the whole text.
fn glyphText(table: texture_2d<f32>) -> GlyphText {
    let header = glyphTexel(table, 0);
    return GlyphText(i32(header.x), header.y, header.z != 0.0, header.w);
}

struct Glyph {
    origin: vec2f,
    direction: vec2f,     // the unit vector along its baseline
    pivot: vec2f,         // the middle of the baseline of its letter, word or line
    unitDirection: vec2f, // the unit vector along that baseline
    shape: i32,
    rank: f32,            // its unit's place in the order of the animation, from 0
    random: vec2f,        // two numbers from 0 to 1, which all the glyphs of a unit share
    low: vec2f,           // the corners of the box round its ink, from its origin
    high: vec2f,
}

// One glyph of the text, counted from 0.
fn glyphAt(table: texture_2d<f32>, index: i32) -> Glyph {
    let place = glyphTexel(table, 1 + 3 * index);
    let unit = glyphTexel(table, 2 + 3 * index);
    let rest = glyphTexel(table, 3 + 3 * index);
    let box = glyphTexel(table, i32(rest.x));
    return Glyph(place.xy, place.zw, unit.xy, unit.zw, i32(rest.x), rest.y, rest.zw, box.xy, box.zw);
}

// A shape is either curves, which are sorted into horizontal bands, or a picture in colours of its own.
struct GlyphShape {
    contents: i32, // the address of its bands or its picture
    low: vec2f,
    high: vec2f,
    bands: i32,    // 0 for a picture
    size: vec2i,   // of the picture
    forWhite: i32, // the address of the picture as it is in white text
}

// The shape that a Glyph refers to.
fn glyphShape(table: texture_2d<f32>, shape: i32) -> GlyphShape {
    let box = glyphTexel(table, shape);
    let form = vec4i(glyphTexel(table, shape + 1));
    return GlyphShape(shape + 2, box.xy, box.zw, form.x, form.yz, form.w);
}

// Where a coordinate of a curve, which never turns back, comes nearest to a value.
fn glyphCrossing(start: f32, control: f32, end: f32, value: f32) -> f32 {
    let a = start - 2.0 * control + end;
    let b = control - start;
    let c = clamp(value, min(start, end), max(start, end)) - start;
    let divisor = b + sign(end - start) * sqrt(max(b * b + a * c, 0.0));
    return saturate(c / select(divisor, 1.0, abs(divisor) < 1e-12));
}

// The point at t on a quadratic curve.
fn glyphPoint(p0: vec2f, p1: vec2f, p2: vec2f, t: f32) -> vec2f {
    return mix(mix(p0, p1, t), mix(p1, p2, t), t);
}

// The signed area of the unit square that lies left of a curve, between the heights top and bottom.
fn glyphArea(p0: vec2f, p1: vec2f, p2: vec2f, top: f32, bottom: f32) -> f32 {
    let start = clamp(p0.y, top, bottom);
    let end = clamp(p2.y, top, bottom);
    if (min(p0.x, p2.x) >= 1.0) {
        return end - start;
    }
    let first = glyphCrossing(p0.y, p1.y, p2.y, start);
    let last = glyphCrossing(p0.y, p1.y, p2.y, end);
    let sides = vec2f(glyphCrossing(p0.x, p1.x, p2.x, 0.0), glyphCrossing(p0.x, p1.x, p2.x, 1.0));
    let enters = min(max(min(sides.x, sides.y), first), last);
    let leaves = min(max(max(sides.x, sides.y), first), last);
    let least = vec2f(0.0, top);
    let most = vec2f(1.0, bottom);
    let a = clamp(glyphPoint(p0, p1, p2, enters), least, most);
    let b = clamp(glyphPoint(p0, p1, p2, leaves), least, most);
    // Within the square it is a trapezium and a segment of a parabola. Outside, it runs along the square's side.
    let span = leaves - enters;
    let bulge = ((p1.x - p0.x) * (p2.y - p1.y) - (p1.y - p0.y) * (p2.x - p1.x)) * span * span * span / 3.0;
    return a.x * (a.y - start) + 0.5 * (a.x + b.x) * (b.y - a.y) + b.x * (end - b.y) + bulge;
}

// The first and the last band that the heights from top to bottom touch.
fn glyphBands(shape: GlyphShape, top: f32, bottom: f32) -> vec2i {
    let bands = (vec2f(top, bottom) - shape.low.y) / max(shape.high.y - shape.low.y, 1e-9) * f32(shape.bands);
    return vec2i(clamp(bands, vec2f(0.0), vec2f(f32(shape.bands - 1))));
}

// The share of a pixel that a shape's curves cover. The pixel is a square about p, whose side is `pixel`.
fn glyphCoverage(table: texture_2d<f32>, shape: GlyphShape, p: vec2f, pixel: f32) -> f32 {
    let corner = p - 0.5 * pixel;
    let bands = glyphBands(shape, corner.y, corner.y + pixel);
    let height = (shape.high.y - shape.low.y) / f32(shape.bands);
    var area = 0.0;
    for (var band = bands.x; band <= bands.y; band++) {
        let edges = saturate((shape.low.y + vec2f(f32(band), f32(band + 1)) * height - corner.y) / pixel);
        let curves = vec2i(glyphTexel(table, shape.contents + band).xy);
        for (var curve = curves.x; curve < curves.y; curve += 2) {
            let ends = (glyphTexel(table, curve) - corner.xyxy) / pixel;
            let crosses = clamp(ends.y, edges.x, edges.y) != clamp(ends.w, edges.x, edges.y);
            if (crosses && max(ends.x, ends.z) > 0.0) {
                let control = (glyphTexel(table, curve + 1).xy - corner) / pixel;
                area += glyphArea(ends.xy, control, ends.zw, edges.x, edges.y);
            }
        }
    }
    return saturate(abs(area));
}

// The distance from the origin to a curve that turns through a right angle at most.
fn glyphCurveDistance(p0: vec2f, p1: vec2f, p2: vec2f) -> f32 {
    let chord = p2 - p0;
    let bend = 2.0 * (p0 - 2.0 * p1 + p2);
    var t = saturate(-dot(p0, chord) / max(dot(chord, chord), 1e-18));
    for (var i = 0; i < 4; i++) {
        let at = glyphPoint(p0, p1, p2, t);
        let velocity = 2.0 * (p1 - p0) + bend * t;
        let speed = dot(velocity, velocity);
        t = saturate(t - dot(at, velocity) / max(speed + dot(at, bend), 0.25 * speed + 1e-18));
    }
    return min(length(glyphPoint(p0, p1, p2, t)), min(length(p0), length(p2)));
}

// The distance from p to the nearest of a shape's curves, or reach if that is less.
fn glyphDistance(table: texture_2d<f32>, shape: GlyphShape, p: vec2f, reach: f32) -> f32 {
    let bands = glyphBands(shape, p.y - reach, p.y + reach);
    // The curves of neighbouring bands follow each other in the table.
    let first = i32(glyphTexel(table, shape.contents + bands.x).x);
    let end = i32(glyphTexel(table, shape.contents + bands.y).y);
    var nearest = reach;
    for (var curve = first; curve < end; curve += 2) {
        let ends = glyphTexel(table, curve) - p.xyxy;
        let toBox = max(max(min(ends.xy, ends.zw), -max(ends.xy, ends.zw)), vec2f(0.0));
        if (dot(toBox, toBox) < nearest * nearest) {
            nearest = min(nearest, glyphCurveDistance(ends.xy, glyphTexel(table, curve + 1).xy - p, ends.zw));
        }
    }
    return nearest;
}

// Interpolates the picture that starts at an address. It is transparent outside its box.
fn glyphSample(table: texture_2d<f32>, shape: GlyphShape, address: i32, p: vec2f) -> vec4f {
    let place = (p - shape.low) / (shape.high - shape.low) * vec2f(shape.size) - 0.5;
    var sum = vec4f(0.0);
    for (var i = 0; i < 4; i++) {
        let at = vec2i(floor(place)) + vec2i(i % 2, i / 2);
        let weights = 1.0 - abs(place - vec2f(at));
        if (all(at >= vec2i(0)) && all(at < shape.size)) {
            sum += weights.x * weights.y * glyphTexel(table, address + at.y * shape.size.x + at.x);
        }
    }
    return sum;
}

// The premultiplied colour of a shape that is a picture, over a pixel. Some parts may take the text's colour.
fn glyphPicture(table: texture_2d<f32>, shape: GlyphShape, p: vec2f, pixel: f32, textColor: vec3f) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = 0; i < 4; i++) {
        let at = p + pixel * 0.5 * (vec2f(f32(i % 2), f32(i / 2)) - 0.5);
        var color = glyphSample(table, shape, shape.contents, at);
        if (shape.forWhite != shape.contents) {
            color = mix(color, glyphSample(table, shape, shape.forWhite, at), vec4f(textColor, 0.0));
        }
        sum += color;
    }
    return sum / 4.0;
}

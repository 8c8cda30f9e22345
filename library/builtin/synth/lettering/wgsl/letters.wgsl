// Places, animates and draws one billboard for each glyph. SHADOW is set for the pass that draws the shadow.
#include <glyphs>

override SHADOW: bool = false;

struct Settings {
    resolution: vec2f,
    size: f32,
    posX: f32,
    posY: f32,
    rotation: f32,
    color: vec3f,
    outlineWidth: f32,
    outlineOpacity: f32,
    fillOpacity: f32,
    shadowAngle: f32,
    shadowDistance: f32,
    animate: i32,
    motion: i32,
    progress: f32,
    stagger: f32,
    rangeStart: f32,
    rangeEnd: f32,
    rangeShift: f32,
    rangeSoftness: f32,
    easing: i32,
    unitX: f32,
    unitY: f32,
    unitScatter: f32,
    unitScale: f32,
    unitRotation: f32,
    unitOpacity: f32,
    unitTint: f32,
    unitPivot: f32,
}

@group(0) @binding(0) var<uniform> u: Settings;
@group(0) @binding(1) var glyphTable: texture_2d<f32>;

const TURN = 6.2831853;

// The choices of motion.
const ENTER = 0;
const LEAVE = 1;
const RANGE = 2;

fn bounced(t: f32) -> f32 {
    // A fall that takes one unit of time, and three bounces, each half as long as the last.
    let time = 2.75 * t;
    if (time < 1.0) {
        return time * time;
    }
    let reach = select(select(0.125, 0.25, time < 2.5), 0.5, time < 2.0);
    let fromTop = time - (3.0 - 3.0 * reach);
    return 1.0 - reach * reach + fromTop * fromTop;
}

fn eased(t: f32) -> f32 {
    if (t <= 0.0 || t >= 1.0) {
        return saturate(t);
    }
    let rest = 1.0 - t;
    switch u.easing {
        case 1: { return smoothstep(0.0, 1.0, t); }
        case 2: { return t * t * t; }
        case 3: { return 1.0 - rest * rest * rest; }
        case 4: { return 1.0 + rest * rest * (1.7 - 2.7 * rest); }
        case 5: { return 1.0 - rest * exp2(-7.0 * t) * cos(3.0 * TURN * t); }
        case 6: { return bounced(t); }
        case 7: { return step(1e-3, t); }
        default: { return t; }
    }
}

// How much of the change a unit shows: 0 at rest, and 1 for all of it. Some easings pass those.
fn changeOf(rank: f32, lastRank: f32) -> f32 {
    if (u.animate == 0) {
        return 0.0;
    }
    if (u.motion == ENTER || u.motion == LEAVE) {
        let done = eased(u.progress * (1.0 + lastRank * u.stagger) - rank * u.stagger);
        return select(done, 1.0 - done, u.motion == ENTER);
    }
    if (u.motion == RANGE) {
        let count = lastRank + 1.0;
        let place = (rank + 0.5) / count - u.rangeShift;
        let within = saturate((place - vec2f(u.rangeStart, u.rangeEnd)) / max(u.rangeSoftness, 1.0 / count) + 0.5);
        return eased(abs(within.x - within.y));
    }
    return eased(1.0 - abs(1.0 - 2.0 * fract(u.progress - 0.5 * rank * u.stagger)));
}

// Turns v by the angle of a unit vector.
fn turned(v: vec2f, by: vec2f) -> vec2f {
    return vec2f(by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y);
}

fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f, // in ems from the glyph's origin
    @location(1) @interpolate(flat) shape: i32,
    @location(2) @interpolate(flat) pixel: f32, // the side of a pixel in ems
    @location(3) @interpolate(flat) opacity: f32,
    @location(4) @interpolate(flat) tint: f32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let text = glyphText(glyphTable);
    let index = i32(vertex / 6u);
    let glyph = glyphAt(glyphTable, index);
    let change = changeOf(glyph.rank, text.lastRank);
    let scale = max(mix(1.0, u.unitScale, change), 0.0);
    let size = u.size * u.resolution.y;

    var out: Corner;
    out.opacity = saturate(mix(1.0, u.unitOpacity, change));
    if (index >= text.count || size * scale < 0.01 || out.opacity == 0.0) {
        out.position = vec4f(2.0, 2.0, 0.0, 1.0);
        return out;
    }
    out.shape = glyph.shape;
    out.pixel = 1.0 / (size * scale);
    out.tint = saturate(u.unitTint * change);
    let margin = max(u.outlineWidth, 0.0) + out.pixel;
    let side = vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u);
    out.at = select(glyph.low - margin, glyph.high + margin, (side & vec2u(1u)) == vec2u(1u));

    let pivot = glyph.pivot + turned(vec2f(0.0, -u.unitPivot), glyph.unitDirection);
    let scatter = u.unitScatter * sqrt(glyph.random.x) * heading(TURN * glyph.random.y);
    let shift = change * turned(vec2f(u.unitX, -u.unitY) + scatter, glyph.unitDirection);
    let fromPivot = glyph.origin - pivot + turned(out.at, glyph.direction);
    var p = size * (pivot + shift + scale * turned(fromPivot, heading(radians(change * u.unitRotation))));
    if (!text.onPath) {
        p = turned(p, heading(radians(u.rotation))) + vec2f(u.posX, u.posY) * u.resolution;
    }
    if (SHADOW) {
        p += size * u.shadowDistance * heading(radians(u.shadowAngle));
    }
    // The picture's bottom row comes first, so the top of the picture is at -1.
    out.position = vec4f(2.0 * p / u.resolution - 1.0, 0.0, 1.0);
    return out;
}

// What one glyph gives to a pixel, before its opacity.
struct Ink {
    fill: f32,      // the coverage of a letter
    outlined: f32,  // that of the glyph together with its outline
    picture: vec4f, // the colour of an emoji
}

fn inkAt(in: Corner) -> Ink {
    let shape = glyphShape(glyphTable, in.shape);
    let width = max(u.outlineWidth, 0.0);
    var ink: Ink;
    if (shape.bands == 0) {
        ink.picture = glyphPicture(glyphTable, shape, in.at, in.pixel, saturate(u.color));
        for (var i = 0; i < select(0, 48, width > 0.0); i++) {
            let offset = select(width, 0.5 * width, i % 3 == 0) * heading(TURN * f32(i) / 48.0);
            ink.outlined = max(ink.outlined, glyphSample(glyphTable, shape, shape.contents, in.at + offset).a);
        }
        return ink;
    }
    ink.fill = glyphCoverage(glyphTable, shape, in.at, in.pixel);
    ink.outlined = saturate(ink.fill + width / in.pixel);
    if (width > 0.0 && ink.fill < 0.5) {
        let away = glyphDistance(glyphTable, shape, in.at, width + in.pixel);
        ink.outlined = clamp((width - away) / in.pixel + 0.5, ink.fill, ink.outlined);
    }
    return ink;
}

struct Layers {
    // The fill, the fill with its outline, and the tinted fill. Its alpha is 0, so coverage is added and not blended,
    // and joined letters show no seam.
    @location(0) coverage: vec4f,
    @location(1) emoji: vec4f,
}

@fragment
fn letters(in: Corner) -> Layers {
    let ink = inkAt(in);
    return Layers(in.opacity * vec4f(ink.fill, ink.outlined, ink.fill * in.tint, 0.0), in.opacity * ink.picture);
}

@fragment
fn silhouette(in: Corner) -> @location(0) vec4f {
    let ink = inkAt(in);
    let fill = (ink.fill + ink.picture.a) * glyphText(glyphTable).alpha * u.fillOpacity;
    let outline = max(ink.outlined - ink.fill, 0.0) * u.outlineOpacity;
    return vec4f(in.opacity * saturate(fill + outline), 0.0, 0.0, 0.0);
}

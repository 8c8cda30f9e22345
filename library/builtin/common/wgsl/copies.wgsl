// Where each copy of something stands, and how it differs from the others. The controls are in copies.js.
//
// Call `placeCopy` and then `varyCopy`. Both take an `extent`, which is the size of the frame that the layout fills:
// that of the picture in picture space, or a square for a scene. The frame lies in x and y, around the origin. Bright
// pixels need an extent with the shape of the guide.
#include <color>
#include <particles>
#include <path>
#include <solidnoise>
#include <stops>
#include "evenChances.wgsl"

struct CopyControls {
    count: i32,
    columns: i32,
    rows: i32,
    layers: i32,
    gridWidth: f32,
    gridHeight: f32,
    gridDepth: f32,
    stagger: f32,
    radius: f32,
    arc: f32,
    spiral: f32,
    slide: f32,
    speed: f32,
    travel: f32,
    threshold: f32,
    align: i32,
    scatter: f32,
    sizeBy: i32,
    sizeVariation: f32,
    turnBy: i32,
    turnVariation: f32,
    colorBy: i32,
    noiseScale: f32,
    noiseSpeed: f32,
    drift: f32,
    falloffX: f32,
    falloffY: f32,
    falloffZ: f32,
    falloffRadius: f32,
    seed: i32,
}

@group(0) @binding(40) var<uniform> copying: CopyControls;
@group(0) @binding(41) var copyPath: texture_2d<f32>;
@group(0) @binding(42) var copyGuide: texture_2d<f32>;
@group(0) @binding(43) var copyColors: texture_2d<f32>;
@group(0) @binding(44) var copyXyz: texture_2d<f32>;
@group(0) @binding(45) var copyVel: texture_2d<f32>;
@group(0) @binding(46) var copyRgba: texture_2d<f32>;
@group(0) @binding(47) var copyBright: texture_2d<f32>;

const ON_GRID = 0;
const ON_RING = 1;
const ON_PATH = 2;
const ON_PIXELS = 3;
const ON_PARTICLES = 4;

const BY_SOURCE = 4;

// The side of the texture that marks bright pixels, as copies.js declares it, and how often that can be halved.
const BRIGHT_SIDE = 512;
const BRIGHT_LEVELS = 9;

// Where a layout puts one copy.
struct CopyPlace {
    position: vec3f,
    direction: vec2f, // the way that the layout goes there, with a length of 1
    share: f32,       // from 0 for the first copy to 1 for the last
    source: vec4f,    // the premultiplied colour of its particle, or of the guide there
    shown: bool,
}

// How one copy differs from the others.
struct CopyLook {
    offset: vec3f, // from its place
    size: f32,     // a factor from 0 to 1
    turn: f32,     // anticlockwise in radians, apart from `aligned`
    aligned: f32,  // the angle of its place's direction, or 0 if the copies are not aligned
    color: vec4f,  // premultiplied
}

fn copyCount() -> i32 {
    if LAYOUT == ON_GRID {
        return max(copying.columns, 1) * max(copying.rows, 1) * max(copying.layers, 1);
    }
    return max(copying.count, 1);
}

fn copyShare(index: i32) -> f32 {
    return f32(index) / f32(max(copyCount() - 1, 1));
}

fn guideAt(point: vec2f, extent: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(copyGuide));
    return textureLoad(copyGuide, vec2i(clamp((point / extent + 0.5) * size, vec2f(0.0), size - 1.0)), 0);
}

// The copies of a grid are counted in the order of reading, one layer after another.
fn placeOnGrid(index: i32, extent: vec2f) -> CopyPlace {
    let counts = max(vec3i(copying.columns, copying.rows, copying.layers), vec3i(1));
    let cell = vec3i(index, index / counts.x, index / (counts.x * counts.y)) % counts;
    let shift = select(0.0, copying.stagger * (f32(cell.y % 2) - 0.5), counts.y > 1);
    let along = (vec3f(cell) + vec3f(shift, 0.0, 0.0) - 0.5 * vec3f(counts - 1)) / vec3f(max(counts - 1, vec3i(1)));
    let span = vec3f(copying.gridWidth * extent.x, -copying.gridHeight * extent.y, -copying.gridDepth * extent.y);
    return CopyPlace(along * span, vec2f(1.0, 0.0), copyShare(index), vec4f(0.0), true);
}

// How far along a ring or a path a copy is, from 0 to 1. An open line has a copy at each end. Its copies pass 1 while
// they are on their way back to the start, and are not shown there.
fn shareOfLine(index: i32, closed: bool) -> f32 {
    let count = f32(copyCount());
    // The margin keeps rounding from sending a copy at the very start round to the end.
    let margin = 0.001 / count;
    let share = fract(f32(index) / count + fract(copying.slide + copying.speed * copying.travel) + margin) - margin;
    return select(share * count / max(count - 1.0, 1.0), share, closed);
}

// A ring starts at the top and goes clockwise.
fn placeOnRing(index: i32) -> CopyPlace {
    let along = shareOfLine(index, copying.arc == 360.0 && copying.spiral == 0.0);
    let sweep = radians(copying.arc);
    let outward = heading(sweep * along).yx;
    let reach = 1.0 - copying.spiral * along;
    let onward = reach * sweep * vec2f(outward.y, -outward.x) - copying.spiral * outward;
    let position = vec3f(copying.radius * reach * outward, 0.0);
    return CopyPlace(position, heading(TAU * turnsOf(onward)), copyShare(index), vec4f(0.0), along < 1.00001);
}

// The shapes of a path share the copies by their lengths.
fn placeOnPath(index: i32) -> CopyPlace {
    let shapes = pathShapeCount(copyPath);
    var whole = 0.0;
    for (var i = 0; i < shapes; i++) {
        whole += pathShape(copyPath, i).length;
    }
    let along = shareOfLine(index, pathShape(copyPath, max(shapes - 1, 0)).closed);
    var rest = along * whole;
    var shape = pathShape(copyPath, 0);
    for (var i = 1; i < shapes && rest > shape.length; i++) {
        rest -= shape.length;
        shape = pathShape(copyPath, i);
    }
    let point = shapePointAt(copyPath, shape, rest / max(shape.length, 1e-9));
    return CopyPlace(vec3f(point.xy, 0.0), point.zw, copyShare(index), vec4f(0.0), whole > 0.0 && along < 1.00001);
}

// Marks the bright pixels of the guide, on a square that holds it. The mark is large so that the smallest mip levels
// keep their precision.
@fragment
fn markBright(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let extent = pictureExtent(vec2f(textureDimensions(copyGuide)));
    let point = (position.xy / f32(BRIGHT_SIDE) - 0.5) * max(extent.x, extent.y);
    let isBright = all(abs(point) <= 0.5 * extent) && luma(guideAt(point, extent).rgb) > copying.threshold;
    return vec4f(select(0.0, 4096.0, isBright));
}

// Chooses one of two halves by their weights. It returns the half, and what is left of the chance for later choices.
fn chooseHalf(weights: vec2f, chance: f32) -> vec2f {
    let first = weights.x / max(weights.x + weights.y, 1e-9);
    if chance < first {
        return vec2f(0.0, min(chance / first, 0.999999));
    }
    return vec2f(1.0, min((chance - first) / (1.0 - first), 0.999999));
}

// This is hierarchical sample warping. A point of the R2 sequence, which covers a square evenly, goes down the mip
// levels of the marks. At each level it enters a quarter in proportion to the bright pixels there.
fn placeOnPixels(index: i32, extent: vec2f) -> CopyPlace {
    var chance = evenChances(index, copying.seed);
    var cell = vec2i(0);
    for (var level = BRIGHT_LEVELS - 1; level >= 0; level--) {
        cell *= 2;
        let lower = vec2f(textureLoad(copyBright, cell, level).r, textureLoad(copyBright, cell + vec2i(1, 0), level).r);
        let upper = vec2f(textureLoad(copyBright, cell + vec2i(0, 1), level).r, textureLoad(copyBright, cell + 1, level).r);
        let across = chooseHalf(lower + upper, chance.x);
        let up = chooseHalf(select(vec2f(lower.x, upper.x), vec2f(lower.y, upper.y), across.x > 0.0), chance.y);
        cell += vec2i(vec2f(across.x, up.x));
        chance = vec2f(across.y, up.y);
    }
    let point = ((vec2f(cell) + chance) / f32(BRIGHT_SIDE) - 0.5) * max(extent.x, extent.y);
    let found = textureLoad(copyBright, cell, 0).r > 0.0;
    return CopyPlace(vec3f(point, 0.0), vec2f(1.0, 0.0), copyShare(index), vec4f(0.0), found);
}

fn placeOnParticle(index: i32, extent: vec2f) -> CopyPlace {
    let particle = particleTexel(copyXyz, u32(index));
    let xyz = textureLoad(copyXyz, particle, 0);
    let rgba = textureLoad(copyRgba, particle, 0);
    let direction = heading(TAU * turnsOf(1e3 * textureLoad(copyVel, particle, 0).xy * extent));
    let alive = xyz.w > 0.5 && f32(index) < particleCount(copyXyz);
    return CopyPlace(vec3f((xyz.xy - 0.5) * extent, 0.0), direction, copyShare(index), premultiply(rgba.rgb, rgba.a), alive);
}

// The place of a copy in the effect's layout. An index past the last copy is not shown.
fn placeCopy(index: i32, extent: vec2f) -> CopyPlace {
    var place: CopyPlace;
    switch LAYOUT {
        case ON_GRID: { place = placeOnGrid(index, extent); }
        case ON_RING: { place = placeOnRing(index); }
        case ON_PATH: { place = placeOnPath(index); }
        case ON_PIXELS: { place = placeOnPixels(index, extent); }
        case ON_PARTICLES: { place = placeOnParticle(index, extent); }
        default: {}
    }
    if LAYOUT != ON_PARTICLES {
        place.source = guideAt(place.position.xy, extent);
    }
    place.shown = place.shown && index < copyCount();
    return place;
}

// How a copy differs from the others. Each driver gives a number from 0 to 1 for its size, its turn and its colour.
fn varyCopy(index: i32, place: CopyPlace, extent: vec2f) -> CopyLook {
    let choices = vec3i(copying.sizeBy, copying.turnBy, copying.colorBy);
    let clock = heading(TAU * copying.noiseSpeed * copying.drift);
    let middle = 0.5 * vec3f(copying.falloffX, copying.falloffY, copying.falloffZ) * extent.xyy;
    var drivers = array(
        vec3f(place.share),
        particleChances(vec2i(index, 0), copying.seed).xyz,
        vec3f(0.0),
        vec3f(1.0 - smoothstep(0.0, 1.0, distance(place.position, middle) / max(copying.falloffRadius, 1e-6))),
        vec3f(saturate(luma(place.source.rgb))));
    if any(choices == vec3i(2)) {
        drivers[2] = saturate(0.5 + 0.6 * solidNoise(place.position * copying.noiseScale, copying.seed, clock).wxy);
    }
    let by = clamp(choices, vec3i(0), vec3i(BY_SOURCE));
    let weights = vec3f(drivers[by.x].x, drivers[by.y].y, drivers[by.z].z);

    let shrink = copying.sizeVariation;
    return CopyLook(
        copying.scatter * (2.0 * particleChances(vec2i(index, 1), copying.seed).xyz - 1.0),
        1.0 - abs(shrink) * select(1.0 - weights.x, weights.x, shrink < 0.0),
        radians(copying.turnVariation) * weights.y,
        select(0.0, TAU * turnsOf(place.direction), copying.align != 0),
        select(gradientAt(copyColors, weights.z), place.source, by.z == BY_SOURCE));
}

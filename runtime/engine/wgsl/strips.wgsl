// Converts a frame of video that is arranged in strips (see coded.StripWidth), and makes its first mip levels.
//
// It is shaped for the CPU driver, which does arithmetic on eight invocations at once, but loads and stores for one at
// a time. So an invocation walks down a strip or two, loads each sample once, and stores texels that are already
// packed. Each vector holds one channel of four pixels.

override DEPTH: u32; // the bits of a sample
override ROUNDS: bool; // coded.Layout.RoundsChroma
override MAX_WIDENED: i32; // the limit on chroma that has been filtered along its row
override HALF: bool; // The texels are rgba16float, and not rgba8unorm.
override BOTTOM_UP: bool;
override SPAN: i32; // the strips of an invocation, which are 1 or 2
// These are the mip levels to store.
override FIRST: i32;
override LAST: i32;

// These are coded.AlongRows and coded.AlongColumns.
const ALONG_ROWS = Filter(vec4i(ROWS_0, ROWS_1, ROWS_2, ROWS_3), vec4i(ROWS_EDGE_0, ROWS_EDGE_1, ROWS_EDGE_2, 0));
const ALONG_COLUMNS = Filter(
    vec4i(COLUMNS_0, COLUMNS_1, COLUMNS_2, COLUMNS_3), vec4i(COLUMNS_EDGE_0, COLUMNS_EDGE_1, COLUMNS_EDGE_2, 0));
// The weights of chroma in red, green and blue are for samples that are measured from grey.
const SECOND = vec3f(SECOND_0, SECOND_1, SECOND_2);
const THIRD = vec3f(THIRD_0, THIRD_1, THIRD_2);

const LEAD = 4; // coded.StripLead
const INVOCATIONS = 8;
const COLUMN = INVOCATIONS * SPAN; // the strips of a workgroup

@group(0) @binding(0) var strips: texture_2d<u32>;
// Each workgroup converts one run: a column, from one row of chroma to another.
@group(0) @binding(1) var<storage, read> runs: array<vec4i>;
// Each level has all the rows of one column before those of the next. Stores that do not follow each other miss the
// processor's cache, which would double the time.
@group(0) @binding(2) var<storage, read_write> level0: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> level1: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> level2: array<vec2u>;

struct Filter { inner: vec4i, edge: vec4i }
// Eight samples that follow each other.
struct Part { left: vec4i, right: vec4i }
// One row of a strip's chroma, at the strip's width: the even and the odd pixels of each plane.
struct Chroma { evenSecond: vec4i, oddSecond: vec4i, evenThird: vec4i, oddThird: vec4i }
struct Colours { r: vec4f, g: vec4f, b: vec4f }
// What a strip keeps from one step to the next: the rows of chroma from two above the present one to one below it, and
// the sums of the last two rows of pixels.
struct Window { a: Chroma, b: Chroma, c: Chroma, d: Chroma, above: Colours }

fn bytes(word: u32) -> vec4i {
    return vec4i((vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu));
}

fn shorts(words: vec2u) -> vec4i {
    return vec4i((words.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu));
}

// Returns the chroma of a cell if `half` is 0, and its luma if that is 1.
fn loadParts(cell: vec2i, half: i32) -> array<Part, 2> {
    if DEPTH == 8u {
        let both = textureLoad(strips, vec2i(2 * cell.x + half, cell.y), 0);
        return array(Part(bytes(both.x), bytes(both.y)), Part(bytes(both.z), bytes(both.w)));
    }
    let a = textureLoad(strips, vec2i(4 * cell.x + 2 * half, cell.y), 0);
    let b = textureLoad(strips, vec2i(4 * cell.x + 2 * half + 1, cell.y), 0);
    return array(Part(shorts(a.xy), shorts(a.zw)), Part(shorts(b.xy), shorts(b.zw)));
}

fn weigh(w: vec4i, a: vec4i, b: vec4i, c: vec4i, d: vec4i) -> vec4i {
    return w.x * a + w.y * b + w.z * c + w.w * d;
}

// Returns the even pixels and the odd ones, measured from grey. The first two even ones have weights of their own.
fn widen(part: Part, firstWeights: vec4i) -> array<vec4i, 2> {
    let before = vec4i(part.left.yzw, part.right.x);
    let nearest = vec4i(part.left.zw, part.right.xy);
    let after = vec4i(part.left.w, part.right.xyz);
    let first = weigh(firstWeights, nearest, before, after, part.left);
    let even = vec4i(first.xy, weigh(ALONG_ROWS.inner, nearest, before, after, part.left).zw);
    let odd = weigh(ALONG_ROWS.inner, nearest, after, before, part.right);
    let cut = vec4u(DEPTH - 1u);
    return array(min(even >> cut, vec4i(MAX_WIDENED)) - 0x4000, min(odd >> cut, vec4i(MAX_WIDENED)) - 0x4000);
}

// A step of a sample is this much in chroma that has been through both filters.
const STEP_BITS = 27u - DEPTH;

// Returns chroma that has been through both filters, in steps of a sample if it is rounded.
fn finished(sum: vec4i) -> vec4f {
    if DEPTH == 8u {
        return vec4f(sum);
    }
    let limited = clamp(sum, vec4i(-0x4000000), vec4i(0x4000000 - (1 << STEP_BITS)));
    if ROUNDS {
        return vec4f((limited + (1 << (STEP_BITS - 1u))) >> vec4u(STEP_BITS));
    }
    return vec4f(limited);
}

fn colours(luma: vec4i, secondSum: vec4i, thirdSum: vec4i) -> Colours {
    const UNIT = select(1.0 / f32(1 << STEP_BITS), 1.0, ROUNDS);
    const S = SECOND * UNIT;
    const T = THIRD * UNIT;
    let grey = vec4f(luma) * LUMA + BLACK;
    let second = finished(secondSum);
    let third = finished(thirdSum);
    let signal = Colours(
        saturate(grey + S.r * second + T.r * third),
        saturate(grey + S.g * second + T.g * third),
        saturate(grey + S.b * second + T.b * third));
    if TRANSFER == 0 {
        return signal;
    }
    return toneMapped(signal);
}

// Returns the even and the odd pixels of a row, from its four nearest rows of chroma.
fn convertRow(luma: Part, w: vec4i, a: Chroma, b: Chroma, c: Chroma, d: Chroma) -> array<Colours, 2> {
    let even = colours(vec4i(luma.left.xz, luma.right.xz),
        weigh(w, a.evenSecond, b.evenSecond, c.evenSecond, d.evenSecond),
        weigh(w, a.evenThird, b.evenThird, c.evenThird, d.evenThird));
    let odd = colours(vec4i(luma.left.yw, luma.right.yw),
        weigh(w, a.oddSecond, b.oddSecond, c.oddSecond, d.oddSecond),
        weigh(w, a.oddThird, b.oddThird, c.oddThird, d.oddThird));
    return array(even, odd);
}

fn sum(a: Colours, b: Colours) -> Colours {
    return Colours(a.r + b.r, a.g + b.g, a.b + b.b);
}

// Returns the bits of the nearest half floats to some numbers from 0 to 1. The driver's own packing rounds down.
fn halves(x: vec4f) -> vec4i {
    return max(bitcast<vec4i>(x) + (0x1000 - (112 << 23u)), vec4i(0)) >> vec4u(13u);
}

// Returns the first word of each texel and, for half floats, the second. The colours are sums of `count` pixels.
//
// The `max` and the `min` change nothing. Without them, the driver moves the packing into its loop over invocations.
fn pack(c: Colours, count: f32) -> array<vec4u, 2> {
    if HALF {
        let redGreen = halves(c.r * (1.0 / count)) + (halves(c.g * (1.0 / count)) << vec4u(16u));
        let blueAlpha = halves(c.b * (1.0 / count)) + 0x3c000000;
        return array(vec4u(max(redGreen, vec4i(0))), vec4u(min(blueAlpha, vec4i(0x3c003c00))));
    }
    let scale = 255.0 / count;
    let red = vec4i(c.r * scale + 0.5);
    let green = vec4i(c.g * scale + 0.5) << vec4u(8u);
    let blue = vec4i(c.b * scale + 0.5) << vec4u(16u);
    return array(vec4u(max(red + green + blue, vec4i(0))) | vec4u(0xff000000u), vec4u());
}

fn interleaved(a: vec2u, b: vec2u) -> vec4u {
    return vec4u(a.x, b.x, a.y, b.y);
}

// Returns the place of one row of a strip in a level, in which each row of a column has room for `room` strips.
fn place(strip: i32, y: i32, rows: i32, room: i32) -> i32 {
    let row = select(y, rows - 1 - y, BOTTOM_UP);
    return max((i32(u32(strip) / u32(COLUMN)) * rows + row) * room + (strip & (COLUMN - 1)), 0);
}

fn storeLevel0(at: i32, row: array<Colours, 2>) {
    let even = pack(row[0], 1.0);
    let odd = pack(row[1], 1.0);
    if HALF {
        level0[4 * at] = vec4u(even[0].x, even[1].x, odd[0].x, odd[1].x);
        level0[4 * at + 1] = vec4u(even[0].y, even[1].y, odd[0].y, odd[1].y);
        level0[4 * at + 2] = vec4u(even[0].z, even[1].z, odd[0].z, odd[1].z);
        level0[4 * at + 3] = vec4u(even[0].w, even[1].w, odd[0].w, odd[1].w);
    } else {
        level0[2 * at] = interleaved(even[0].xy, odd[0].xy);
        level0[2 * at + 1] = interleaved(even[0].zw, odd[0].zw);
    }
}

fn storeLevel1(at: i32, sums: Colours) {
    let words = pack(sums, 4.0);
    if HALF {
        level1[2 * at] = interleaved(words[0].xy, words[1].xy);
        level1[2 * at + 1] = interleaved(words[0].zw, words[1].zw);
    } else {
        level1[at] = words[0];
    }
}

// Only the first two of the sums are texels.
fn storeLevel2(at: i32, sums: Colours) {
    let words = pack(sums, 16.0);
    if HALF {
        level2[2 * at] = vec2u(words[0].x, words[1].x);
        level2[2 * at + 1] = vec2u(words[0].y, words[1].y);
    } else {
        level2[at] = words[0].xy;
    }
}

// Converts the two rows of pixels that go with one row of chroma, and stores them if that is at the top or below it.
fn advance(w: Window, strip: i32, y: i32, top: i32) -> Window {
    let chroma = loadParts(vec2i(strip, y + LEAD), 0);
    let luma = loadParts(vec2i(strip, y + LEAD), 1);
    let firstWeights = select(ALONG_ROWS.inner, ALONG_ROWS.edge, strip == 0);
    let second = widen(chroma[0], firstWeights);
    let third = widen(chroma[1], firstWeights);
    let e = Chroma(second[0], second[1], third[0], third[1]);
    let upper = convertRow(luma[0], select(ALONG_COLUMNS.inner, ALONG_COLUMNS.edge, y < 2), w.c, w.b, w.d, w.a);
    let lower = convertRow(luma[1], ALONG_COLUMNS.inner, w.c, w.d, w.b, e);
    let fours = sum(sum(upper[0], upper[1]), sum(lower[0], lower[1]));
    let eights = Colours(fours.r.xzxz + fours.r.ywyw, fours.g.xzxz + fours.g.ywyw, fours.b.xzxz + fours.b.ywyw);
    let rows = i32(textureDimensions(strips).y) - LEAD;
    if y >= top {
        if FIRST == 0 {
            storeLevel0(place(strip, 2 * y, 2 * rows, COLUMN), upper);
            storeLevel0(place(strip, 2 * y + 1, 2 * rows, COLUMN), lower);
        }
        if FIRST <= 1 && LAST >= 1 {
            storeLevel1(place(strip, y, rows, COLUMN), fours);
        }
        if LAST == 2 {
            if (y & 1) == 1 {
                // Such a row is only half as long as a row of a buffer must be for a copy.
                storeLevel2(place(strip, y >> 1u, rows >> 1u, 2 * COLUMN), sum(w.above, eights));
            }
        }
    }
    return Window(w.b, w.c, w.d, e, eights);
}

@compute @workgroup_size(INVOCATIONS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let run = runs[group.x];
    let strip = run.x * COLUMN + i32(invocation) * SPAN;
    var left: Window;
    var right: Window;
    for (var y = run.y - LEAD; y < run.z; y++) {
        left = advance(left, strip, y, run.y);
        if SPAN == 2 {
            right = advance(right, strip + 1, y, run.y);
        }
    }
}

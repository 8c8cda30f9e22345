// Lines are cut into stretches, and one thread sorts the runs that start in one stretch, in time that is linear
// in their length: a counting sort of them all by key, and then, in that order, each pixel goes to the next free
// place of its run.
#include <color>
#include <hash>
#include <picture>

const SATURATION = 1;
const WARMTH = 2;

const KEYS = 256u;
const STAYS = 256u; // a bit above the key: the pixel does not move
const CUT = 512u;   // another: a run starts here
const GROUP = 16u;
// No more runs can start in a stretch than there are bins.
const STRETCH = KEYS;

struct Uniforms { resolution: vec2f, angle: f32, darkest: f32, lightest: f32, reach: f32, by: i32, seed: i32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
// Each buffer has a number for each pixel, line by line. A buffer has one name to write it by, and one to read it by.
@group(0) @binding(2) var<storage, read_write> keys: array<u32>;
@group(0) @binding(3) var<storage, read> marked: array<u32>;
// The place along the line of the pixel that has this rank by key, times STRETCH, plus where its run starts in the stretch.
@group(0) @binding(4) var<storage, read_write> ranks: array<u32>;
// The place along the line of the pixel that ends up here.
@group(0) @binding(5) var<storage, read_write> sources: array<u32>;
@group(0) @binding(6) var<storage, read> sorted: array<u32>;

var<workgroup> bins: array<u32, KEYS * GROUP>;

// Lines are rows or columns, whichever is nearer to the angle, sheared and wrapped so that each pixel is on one.
struct Lines { steep: bool, falls: bool, slope: f32, size: vec2i } // size is their length and their number

fn lines() -> Lines {
    let direction = heading(radians(u.angle));
    let steep = abs(direction.y) > abs(direction.x);
    let d = select(direction, direction.yx, steep);
    return Lines(steep, d.x < 0.0, d.y / d.x, vec2i(select(u.resolution, u.resolution.yx, steep)));
}

fn shear(l: Lines, along: i32) -> i32 {
    return i32(floor(f32(along) * l.slope + 0.5)) % l.size.y + l.size.y;
}

// A pixel's place along its line, and that line.
fn placeOf(l: Lines, pixel: vec2i) -> vec2i {
    let p = select(pixel, pixel.yx, l.steep);
    return vec2i(p.x, (p.y + 2 * l.size.y - shear(l, p.x)) % l.size.y);
}

fn pixelAt(l: Lines, place: vec2i) -> vec2i {
    let p = vec2i(place.x, (place.y + shear(l, place.x)) % l.size.y);
    return select(p, p.yx, l.steep);
}

@compute @workgroup_size(8, 8)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= u.resolution) {
        return;
    }
    let l = lines();
    let place = placeOf(l, vec2i(id.xy));
    let pixel = textureLoad(inputTex, id.xy, 0);
    let rgb = straightColor(pixel);
    let light = min(luma(rgb), 1.0);
    let value = select(select(light, maxChannel(rgb) - minChannel(rgb), u.by == SATURATION), 0.5 + 0.5 * (rgb.r - rgb.b), u.by == WARMTH);
    let key = u32(255.0 * select(value, 1.0 - value, l.falls) + 0.5);

    // Each line is cut at a spacing of its own, and where it wraps.
    let chance = signedBytes(hashCell(vec2i(place.y, 0), u.seed));
    let spacing = max(0.01 * u.reach * shorterSide(u.resolution) * (0.7 + 0.3 * chance.x), 1.0);
    let pieces = floor(vec2f(f32(place.x - 1), f32(place.x)) / spacing + 0.5 * chance.y);
    let jump = abs(pixelAt(l, place - vec2i(1, 0)) - vec2i(id.xy));
    let cut = pieces.x != pieces.y || max(jump.x, jump.y) > 1;
    let stays = light < u.darkest || light > u.lightest || pixel.a < 0.004;
    keys[place.y * l.size.x + place.x] = key | select(0u, STAYS, stays) | select(0u, CUT, cut);
}

fn startsRun(key: u32, before: u32) -> bool {
    return key >= STAYS || (before & STAYS) != 0u;
}

// line is the index of the line's first pixel, and lane chooses the thread's own bins.
fn sortStretch(line: u32, length: u32, stretch: u32, lane: u32) {
    for (var key = 0u; key < KEYS; key++) {
        bins[key * GROUP + lane] = 0u;
    }
    var first = length;
    var end = stretch;
    var before = select(marked[line + max(stretch, 1u) - 1u], STAYS, stretch == 0u);
    for (; end < length; end++) {
        let key = marked[line + end];
        let starts = startsRun(key, before);
        if end >= stretch + STRETCH && (starts || first > end) {
            break;
        }
        first = select(first, min(first, end), starts);
        bins[key % KEYS * GROUP + lane] += u32(first <= end);
        before = key;
    }
    var rank = first;
    for (var key = 0u; key < KEYS; key++) {
        let here = bins[key * GROUP + lane];
        bins[key * GROUP + lane] = rank;
        rank += here;
    }
    var start = first;
    for (var i = first; i < end; i++) {
        let key = marked[line + i];
        let bin = key % KEYS * GROUP + lane;
        start = select(start, i, startsRun(key, before));
        ranks[line + bins[bin]] = i * STRETCH + start - stretch;
        bins[bin]++;
        before = key;
    }
    // From here on a bin holds the next free place of a run.
    for (var run = 0u; run < STRETCH; run++) {
        bins[run * GROUP + lane] = stretch + run;
    }
    for (var r = first; r < end; r++) {
        let ranked = ranks[line + r];
        let bin = ranked % STRETCH * GROUP + lane;
        sources[line + bins[bin]] = ranked / STRETCH;
        bins[bin]++;
    }
}

@compute @workgroup_size(GROUP)
fn sort(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let size = vec2u(lines().size);
    let across = groups.x * GROUP;
    let stretches = size.y * ((size.x + STRETCH - 1u) / STRETCH);
    for (var i = id.y * across + id.x; i < stretches; i += groups.y * across) {
        sortStretch(i % size.y * size.x, size.x, i / size.y * STRETCH, id.x % GROUP);
    }
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let l = lines();
    let place = placeOf(l, vec2i(position.xy));
    return textureLoad(inputTex, pixelAt(l, vec2i(i32(sorted[place.y * l.size.x + place.x]), place.y)), 0);
}

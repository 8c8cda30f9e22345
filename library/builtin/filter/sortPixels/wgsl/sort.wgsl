// One thread sorts one line, in time that is linear in its length: a counting sort of the whole line by
// key, and then, in that order, each pixel goes to the next free place of its run.
#include <color>
#include <hash>
#include <picture>

const SATURATION = 1;
const WARMTH = 2;

const KEYS = 256u;
const STAYS = 256u; // a bit above the key: the pixel does not move
const CUT = 512u;   // another: a run starts here
const THREADS = 4096u;
const GROUP = 16u;

// One pixel of one line. The other numbers count along that line.
struct Cell {
    key: u32,
    run: u32,    // where its run starts; at that start, the run's next free place
    byKey: u32,  // the pixel that has this rank in the line
    source: u32, // the pixel that ends up here
}

struct Uniforms { resolution: vec2f, angle: f32, darkest: f32, lightest: f32, reach: f32, by: i32, seed: i32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
// The two names are one buffer.
@group(0) @binding(2) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(3) var<storage, read> sorted: array<Cell>;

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
    cells[place.y * l.size.x + place.x].key = key | select(0u, STAYS, stays) | select(0u, CUT, cut);
}

fn sortLine(first: u32, length: u32, firstBin: u32) {
    for (var key = 0u; key < KEYS; key++) {
        bins[firstBin + key] = 0u;
    }
    var start = 0u;
    var last = STAYS;
    for (var i = 0u; i < length; i++) {
        let key = cells[first + i].key;
        start = select(start, i, key >= STAYS || (last & STAYS) != 0u);
        last = key;
        cells[first + i].run = start;
        bins[firstBin + key % KEYS]++;
    }
    var rank = 0u;
    for (var key = 0u; key < KEYS; key++) {
        let here = bins[firstBin + key];
        bins[firstBin + key] = rank;
        rank += here;
    }
    for (var i = 0u; i < length; i++) {
        let bin = firstBin + cells[first + i].key % KEYS;
        cells[first + bins[bin]].byKey = i;
        bins[bin]++;
    }
    for (var r = 0u; r < length; r++) {
        let i = cells[first + r].byKey;
        let head = first + min(cells[first + i].run, i); // a start's own number has only grown
        cells[first + cells[head].run].source = i;
        cells[head].run++;
    }
}

@compute @workgroup_size(GROUP)
fn sort(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2u(lines().size);
    for (var line = id.x; line < size.y; line += THREADS) {
        sortLine(line * size.x, size.x, id.x % GROUP * KEYS);
    }
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let l = lines();
    let place = placeOf(l, vec2i(position.xy));
    return textureLoad(inputTex, pixelAt(l, vec2i(i32(sorted[place.y * l.size.x + place.x].source), place.y)), 0);
}

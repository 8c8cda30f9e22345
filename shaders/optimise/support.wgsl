// The functions that the optimiser adds to programs. Most are for a fused program, which calls them between its parts.

// The texel that a nearest sampler reads.
fn nearest(uv: vec2f, size: vec2f) -> vec2i { return vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)); }

// The centre of a texel.
fn centre(texel: vec2i, size: vec2f) -> vec2f { return (vec2f(texel) + 0.5) * (1.0 / size); }

// What a load gives for a texel, which is zero outside the texture.
fn bounded(c: vec4f, texel: vec2i, size: vec2u) -> vec4f { return select(vec4f(0.0), c, all(vec2u(texel) < size)); }

// What a texture of each format gives back for a colour that was written to it.
fn rgba32float(c: vec4f) -> vec4f { return c; }

// Each component is packed alone, because Mesa 22.3 unpacks the second half of a constant wrongly.
fn halfFloat(x: f32) -> f32 { return unpack2x16float(pack2x16float(vec2f(x, 0.0))).x; }

fn rgba16float(c: vec4f) -> vec4f { return vec4f(halfFloat(c.x), halfFloat(c.y), halfFloat(c.z), halfFloat(c.w)); }

// Dropping the low bits is exact for a normal half float. One below 2^-14 may stay up to 2^-24 larger than a draw would
// make it, unless a draw would make it 0. Truncating those too would cost more than most of the passes that are fused.
fn rgba16floatTruncated(c: vec4f) -> vec4f {
    const SMALLEST = 1.0 / 16777216.0;
    let finite = select(c, clamp(c, vec4f(-65504.0), vec4f(65504.0)), abs(c) > vec4f(65504.0));
    return select(bitcast<vec4f>(bitcast<vec4u>(finite) & vec4u(0xffffe000u)), vec4f(0.0), abs(c) < vec4f(SMALLEST));
}

fn rgba8unorm(c: vec4f) -> vec4f {
    return round(select(vec4f(0.0), min(c, vec4f(1.0)), c > vec4f(0.0)) * 255.0) * (1.0 / 255.0);
}

// The uv that the full-screen triangle would give the fragment stage.
fn uvAt(position: vec2f, size: vec2f) -> vec2f { return vec2f(position.x / size.x, 1.0 - position.y / size.y); }

// The workgroup size of a fused compute program. Both sides are powers of two.
const GROUP = vec2u(16, 8);

// A derivative is the difference within a 2x2 block of pixels, which share their values through the workgroup.
var<workgroup> block: array<vec4f, GROUP.x * GROUP.y>;
var<private> lane: u32;

fn difference(v: vec4f, stride: u32) -> vec4f {
    block[lane] = v;
    workgroupBarrier();
    let d = block[lane | stride] - block[lane & ~stride];
    workgroupBarrier();
    return d;
}
fn acrossX(v: vec4f) -> vec4f { return difference(v, 1u); }
fn acrossY(v: vec4f) -> vec4f { return difference(v, GROUP.x); }
fn acrossBoth(v: vec4f) -> vec4f { return abs(acrossX(v)) + abs(acrossY(v)); }

// The start of a fused compute program. Fuse adds the statements that compute and store the pixel.
@compute @workgroup_size(GROUP.x, GROUP.y)
fn kernel(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
    lane = index;
}

// The keys for which a texel of a table stands, and which of its entry's texels it is. Its block starts at a row and at
// the keys origin, and has counts values of each key.
fn keysAt(pixel: vec2i, firstRow: i32, counts: vec4i, origin: vec4i) -> vec4i {
    let n = vec4u(counts);
    return origin + vec4i(pixel.x, vec3i(u32(pixel.y - firstRow) / vec3u(1, n.y, n.y * n.z) % n.yzw));
}
fn partAt(pixel: vec2i, firstRow: i32, counts: vec4i) -> i32 {
    return i32(u32(pixel.y - firstRow) / u32(counts.y * counts.z * counts.w));
}

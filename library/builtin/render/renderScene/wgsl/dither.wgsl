// A translucent surface covers its share of a shadow map's texels, which the filter turns into a paler shadow. Each
// block of four texels by three holds every rank once, and the surface covers the lower ranks.

const DITHER_BLOCK = vec2i(4, 3);
const DITHER_RANKS = 12;

// The opacity above which a surface covers a texel.
fn ditherAt(position: vec2f) -> f32 {
    let texel = vec2i(position);
    let within = texel % DITHER_BLOCK;
    let rank = (9 * within.x + 4 * within.y) % DITHER_RANKS;
    return (f32(rank) + fract(dot(vec2f(texel / DITHER_BLOCK), vec2f(0.7548777, 0.5698403)))) / f32(DITHER_RANKS);
}

fn nearestOfRank(texel: vec2i, rank: i32) -> vec2i {
    return texel + (vec2i(rank + 1) - texel % DITHER_BLOCK + DITHER_BLOCK) % DITHER_BLOCK - 1;
}

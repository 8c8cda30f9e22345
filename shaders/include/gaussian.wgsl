// A Gaussian blur in three passes, whose cost does not depend on sigma (in texels of the source).
//
// A wide blur leaves so little detail that a few columns can hold it. So blurAcross works out only columns
// about sigma apart, and packs them at the left of its target. blurUpward blurs just those, and widenColumns
// fills in between them with a cubic B-spline. As sigma grows, each column needs more reads and there are fewer
// columns, which leaves about six reads for each texel and pass. All three textures have the same size.

// Sigma over the spacing of the columns. Less would let the columns show.
const COLUMN_DENSITY = 1.1;

struct Columns {
    last: f32,    // the index of the last one; it and the first lie on the edges of the picture
    spacing: f32, // in texels
    sparse: bool, // false while the blur is so small that every column is kept
}

// The columns that a blur of that sigma keeps.
fn columnsFor(source: texture_2d<f32>, sigma: f32) -> Columns {
    let span = f32(textureDimensions(source).x) - 1.0;
    let last = ceil(span / max(sigma / COLUMN_DENSITY, 1.0));
    return Columns(last, select(1.0, span / last, last < span), last < span);
}

// The Gaussian mean of the line of texels through `origin` along `axis`, about a place on that line.
// Texels beyond the edges do not count, so that the edges neither fade nor streak.
fn gaussianMean(source: texture_2d<f32>, origin: vec2i, axis: vec2i, center: f32, sigma: f32) -> vec4f {
    let reach = 3.2 * sigma;
    let last = min(i32(center + reach), dot(vec2i(textureDimensions(source)), axis) - 1);
    let falloff = -0.72134752 / max(sigma * sigma, 1e-6); // -1 / (2 ln 2), for exp2
    var sum = vec4f(0.0);
    var total = 0.0;
    var i = max(i32(ceil(center - reach)), 0);
    loop {
        let offset = f32(i) - center;
        let weight = exp2(falloff * offset * offset);
        sum += weight * textureLoad(source, origin + axis * i, 0);
        total += weight;
        // With a plain break here, Mesa 22's CPU driver goes on adding for pixels that have left the loop.
        continuing {
            i++;
            break if i > last;
        }
    }
    return sum / max(total, 1e-6);
}

// The first of the three passes, at a fragment's position.
fn blurAcross(source: texture_2d<f32>, position: vec2f, sigma: f32) -> vec4f {
    let columns = columnsFor(source, sigma);
    let column = floor(position.x);
    // The spline blurs too, by a variance of a third of the spacing squared.
    let spline = select(0.0, columns.spacing * columns.spacing / 3.0, columns.sparse);
    let rest = select(0.0, sqrt(sigma * sigma - spline), column <= columns.last);
    return gaussianMean(
        source, vec2i(0, i32(position.y)), vec2i(1, 0), min(column, columns.last) * columns.spacing, rest);
}

// sigma.x is the one that blurAcross had.
fn blurUpward(source: texture_2d<f32>, position: vec2f, sigma: vec2f) -> vec4f {
    let used = floor(position.x) <= columnsFor(source, sigma.x).last;
    return gaussianMean(source, vec2i(i32(position.x), 0), vec2i(0, 1), floor(position.y), select(0.0, sigma.y, used));
}

// sigma is the one that blurAcross had.
fn widenColumns(source: texture_2d<f32>, position: vec2f, sigma: f32) -> vec4f {
    let columns = columnsFor(source, sigma);
    let place = select(floor(position.x), floor(position.x) / columns.spacing, columns.sparse);
    let t = fract(place);
    let s = 1.0 - t;
    let spline = vec4f(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0;
    let weights = select(vec4f(0.0, 1.0, 0.0, 0.0), spline, columns.sparse);
    let x = clamp(vec4i(-1, 0, 1, 2) + i32(place), vec4i(0), vec4i(i32(columns.last)));
    let y = i32(position.y);
    return weights.x * textureLoad(source, vec2i(x.x, y), 0) + weights.y * textureLoad(source, vec2i(x.y, y), 0)
        + weights.z * textureLoad(source, vec2i(x.z, y), 0) + weights.w * textureLoad(source, vec2i(x.w, y), 0);
}

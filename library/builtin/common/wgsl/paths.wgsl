// The passes of `drawing` in paths.js. A file that includes this one must declare the uniforms `u`, with `resolution`
// and `feather`, and these functions:
//
//   edgeReach(pixel)           how far from an outline the coverage can differ from that of the plain fill
//   coverageAt(point, pixel)   the coverage near an outline: that of the fill in x, and that of a stroke in y
//   coverageAway(filled)       that of the fill at any other point, which the shapes cover wholly or not at all
//   paint(coverage, position)  the colour of a pixel
//
// Most pixels are far from every outline. So a small first pass finds how far each cell of pixels is, and only the
// pixels near an outline look at the path.
#include <gaussian>
#include <path>
#include <picture>

@group(0) @binding(1) var path: texture_2d<f32>;
@group(0) @binding(2) var cells: texture_2d<f32>;
@group(0) @binding(3) var source: texture_2d<f32>;

// The side of a cell, in pixels.
const CELL = 8.0;

fn cellMiddle(cell: vec2f) -> vec2f {
    return pixelToPoint((cell + 0.5) * CELL, u.resolution);
}

@fragment
fn survey(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = 1.0 / shorterSide(u.resolution);
    let point = cellMiddle(floor(position.xy));
    let reach = edgeReach(pixel);
    let clearance = pathDistance(path, point, reach + 3.0 * CELL * pixel) - reach;
    return vec4f(clearance, coverageAway(round(pathCoverage(path, point, pixel))), 0.0, 1.0);
}

fn coverageOf(position: vec2f) -> vec2f {
    let point = pixelToPoint(position, u.resolution);
    let cell = min(floor(position / CELL), vec2f(textureDimensions(cells)) - 1.0);
    let surveyed = textureLoad(cells, vec2i(cell), 0);
    if (surveyed.x > distance(point, cellMiddle(cell))) {
        return vec2f(surveyed.y, 0.0);
    }
    return coverageAt(point, 1.0 / shorterSide(u.resolution));
}

// The standard deviation of the feather's blur, in pixels.
fn featherSigma() -> f32 {
    return 0.0025 * u.feather * shorterSide(u.resolution);
}

@fragment
fn sharp(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return paint(coverageOf(position.xy), position.xy);
}

@fragment
fn cover(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(coverageOf(position.xy), 0.0, 1.0);
}

@fragment
fn across(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, featherSigma());
}

@fragment
fn upward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(featherSigma()));
}

@fragment
fn soft(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return paint(widenColumns(source, position.xy, featherSigma()).xy, position.xy);
}

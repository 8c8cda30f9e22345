// A mosaic cuts a picture into cells, with a corner of four of them at the centre. The mean colour of
// each is worked out once, and packed into the lower left of a texture whose sides are declared as
// { scale: 0.6, clamp: { min: 136 } }, which holds the cells of any pitch of 1.73 pixels or more.
#include <edges>
#include <footprint>

struct Mosaic {
    resolution: vec2f,
    pitch: vec2f, // from cell to cell, in pixels
    stagger: f32, // how far odd rows lie to the right, in cells
}

// How many cells lie between the centre and each edge, with one to spare.
fn mosaicReach(mosaic: Mosaic) -> vec2f {
    return ceil(0.5 * mosaic.resolution / mosaic.pitch) + 1.0;
}

// A position in pixels, measured in cells so that the centres of unstaggered ones are whole numbers.
fn mosaicPlace(mosaic: Mosaic, position: vec2f) -> vec2f {
    return (position - 0.5 * mosaic.resolution) / mosaic.pitch - 0.5;
}

// Where a cell is packed.
fn mosaicTexel(mosaic: Mosaic, cell: vec2f) -> vec2i {
    return vec2i(cell + mosaicReach(mosaic));
}

// The mean colour of the cell that is packed at a fragment position.
fn mosaicMean(mosaic: Mosaic, picture: texture_2d<f32>, pictureSampler: sampler, position: vec2f) -> vec4f {
    let reach = mosaicReach(mosaic);
    let cell = floor(position) - reach;
    let center = cell + 0.5 + vec2f(2.0 * mosaic.stagger * fract(0.5 * cell.y), 0.0);
    let size = mosaic.pitch / mosaic.resolution;
    let sides = select(vec2f(0.0), size, all(cell <= reach));
    return sampleFootprint(
        picture, pictureSampler, 0.5 + center * size, vec2f(sides.x, 0.0), vec2f(0.0, sides.y), EDGES_MIRROR);
}

// The dish is the grid that a simulation runs in. It is twice as long as it is wide, whatever the render
// size, and lies along the longer side of the picture, which it covers. So a resize never disturbs it.
#include <picture>

// Swaps a vector between the axes of the picture and those of the dish.
fn dishAxes(vector: vec2f, resolution: vec2f) -> vec2f {
    return select(vector, vector.yx, resolution.y > resolution.x);
}

// The size of the dish in picture space, along its own axes.
fn dishExtent(resolution: vec2f) -> vec2f {
    return vec2f(2.0, 1.0) * max(0.5 * max(resolution.x, resolution.y) / shorterSide(resolution), 1.0);
}

// The dish's texture coordinates at a point of picture space.
fn pointToDish(point: vec2f, resolution: vec2f) -> vec2f {
    return dishAxes(point, resolution) / dishExtent(resolution) + 0.5;
}

// The inverse of pointToDish.
fn dishToPoint(uv: vec2f, resolution: vec2f) -> vec2f {
    return dishAxes((uv - 0.5) * dishExtent(resolution), resolution);
}

// A cell of a dish whose opposite edges join. It may lie up to one dish outside.
fn wrappedCell(dish: texture_2d<f32>, cell: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(dish));
    return textureLoad(dish, select(select(cell, cell - size, cell >= size), cell + size, cell < vec2i(0)), 0);
}

// A cell of a dish with walls. Beyond a wall, it is the cell at the wall.
fn walledCell(dish: texture_2d<f32>, cell: vec2i) -> vec4f {
    return textureLoad(dish, clamp(cell, vec2i(0), vec2i(textureDimensions(dish)) - 1), 0);
}

// A dish enlarged with a cubic B-spline, from four linear taps, so that its cells do not show.
fn enlargedDish(dish: texture_2d<f32>, linearSampler: sampler, uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(dish));
    let place = uv * size - 0.5;
    let t = fract(place);
    let s = 1.0 - t;
    let second = 4.0 + t * t * (3.0 * t - 6.0);
    let lower = s * s * s + second;
    let low = (floor(place) - 0.5 + second / lower) / size;
    let high = (floor(place) + 1.5 + t * t * t / (6.0 - lower)) / size;
    let share = lower / 6.0;
    let below = mix(
        textureSampleLevel(dish, linearSampler, vec2f(high.x, low.y), 0.0),
        textureSampleLevel(dish, linearSampler, low, 0.0),
        share.x);
    let above = mix(
        textureSampleLevel(dish, linearSampler, high, 0.0),
        textureSampleLevel(dish, linearSampler, vec2f(low.x, high.y), 0.0),
        share.x);
    return mix(above, below, share.y);
}

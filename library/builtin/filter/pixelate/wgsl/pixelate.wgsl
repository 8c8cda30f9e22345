#include <mosaic>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    shape: i32,
    scale: f32,
    stretch: f32,
    gap: f32,
    rounding: f32,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var means: texture_2d<f32>;
@group(0) @binding(3) var inputSampler: sampler;

const SQUARES = 0;
const HEXAGONS = 2;

fn mosaic() -> Mosaic {
    let pitch = max(shorterSide(u.resolution) / u.scale * vec2f(u.stretch, 1.0), vec2f(2.0));
    return Mosaic(u.resolution, pitch * vec2f(1.0, select(1.0, HONEYCOMB_ROW, u.shape == HEXAGONS)), select(0.5, 0.0, u.shape == SQUARES));
}

fn cellColor(index: vec2f) -> vec4f {
    return textureLoad(means, mosaicTexel(mosaic(), index), 0);
}

// Shows a cell's colour where a signed distance in pixels is negative, and the ground around it.
fn framed(color: vec4f, away: f32) -> vec4f {
    let shown = select(1.0, saturate(0.5 - away), u.gap + u.rounding > 0.0);
    return mix(premultiply(u.groundColor, u.groundOpacity) * color.a, color, shown);
}

fn hexagon(place: vec2f, width: f32) -> vec4f {
    let cells = honeycombCells(place * vec2f(1.0, HONEYCOMB_ROW));
    let offset = cells[0].offset;
    let toSlantedWall = 0.5 * (dot(cells[1].offset, cells[1].offset) - dot(offset, offset));
    let color = mix(cellColor(cells[1].index), cellColor(cells[0].index), saturate(0.5 + toSlantedWall * width));
    return framed(color, width * (mix(honeycombDistance(offset), length(offset) - 0.5, u.rounding) + 0.5 * u.gap));
}

@fragment
fn average(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return mosaicMean(mosaic(), inputTex, inputSampler, position.xy);
}

@fragment
fn draw(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let grid = mosaic();
    var place = mosaicPlace(grid, position.xy);
    let narrowest = min(grid.pitch.x, grid.pitch.y);
    if u.shape == HEXAGONS {
        return hexagon(place, narrowest);
    }
    let row = floor(place.y + 0.5);
    place.x -= 2.0 * grid.stagger * fract(0.5 * row);
    let cell = vec2f(floor(place.x + 0.5), row);
    return framed(cellColor(cell), panelDistance((place - cell) * grid.pitch, 0.5 * (grid.pitch - u.gap * narrowest), u.rounding));
}

#include <regrade>

struct Uniforms {
    amount: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var table: texture_2d<f32>;

// Where the table describes its curves and its cube, and where their entries begin.
const CURVES = 0;
const CUBE = 2;
const ENTRIES = 4;

fn entry(index: i32) -> vec4f {
    return textureLoad(table, vec2i(index & 255, index >> 8u), 0);
}

// A colour's place among the entries of the curves or the cube.
fn placeIn(part: i32, rgb: vec3f) -> vec3f {
    let low = entry(part);
    return saturate((rgb - low.rgb) / max(entry(part + 1).rgb - low.rgb, vec3f(1e-9))) * (low.w - 1.0);
}

fn throughCurves(rgb: vec3f, size: i32) -> vec3f {
    let place = placeIn(CURVES, rgb);
    let cell = min(vec3i(place), vec3i(size - 2));
    let i = ENTRIES + cell;
    let below = vec3f(entry(i.r).r, entry(i.g).g, entry(i.b).b);
    let above = vec3f(entry(i.r + 1).r, entry(i.g + 1).g, entry(i.b + 1).b);
    return mix(below, above, place - vec3f(cell));
}

// Walks across a cell along its edges, taking first the axis on which the colour lies furthest in.
fn throughCube(rgb: vec3f, first: i32, size: i32) -> vec3f {
    let place = placeIn(CUBE, rgb);
    let cell = min(vec3i(place), vec3i(size - 2));
    let within = place - vec3f(cell);
    let steps = vec3i(1, size, size * size);
    let most = maxChannel(within);
    let least = minChannel(within);
    let middle = within.r + within.g + within.b - most - least;
    let near = first + cell.r + cell.g * steps.g + cell.b * steps.b;
    let far = near + steps.r + steps.g + steps.b;
    let second = near + select(select(steps.b, steps.g, within.g == most), steps.r, within.r == most);
    let third = far - select(select(steps.r, steps.g, within.g == least), steps.b, within.b == least);
    return ((1.0 - most) * entry(near) + (most - middle) * entry(second) + (middle - least) * entry(third) + least * entry(far)).rgb;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let curves = i32(entry(CURVES).w);
    let cube = i32(entry(CUBE).w);
    var rgb = fullColor(pixel);
    if curves > 0 {
        rgb = throughCurves(rgb, curves);
    }
    if cube > 0 {
        rgb = throughCube(rgb, ENTRIES + curves, cube);
    }
    return mix(pixel, withFullColor(pixel, rgb), u.amount);
}

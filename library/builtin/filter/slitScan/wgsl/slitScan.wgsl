// The record is a ring of lines. A head goes round it, and writes the lines that it passes.
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    frame: i32,
    mode: i32,
    direction: i32,
    slit: f32,
    speed: f32,
    resetState: i32,
    marker: f32,
    color: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var head: texture_2d<f32>;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var record: texture_2d<f32>;

const STREAM = 0;
const LEFT = 1;
const UP = 2;
const DOWN = 3;

// Swaps a pair so that x is along the scan, or back again.
fn scanAxes(pair: vec2f) -> vec2f {
    return select(pair, pair.yx, u.direction >= UP);
}

fn lineCount() -> f32 {
    return scanAxes(u.resolution).x;
}

// Counts lines from the edge where the scan starts, or back again.
fn onward(line: f32) -> f32 {
    return select(line, lineCount() - 1.0 - line, u.direction == LEFT || u.direction == DOWN);
}

fn lineOf(position: vec2f) -> f32 {
    return onward(floor(scanAxes(position).x));
}

// The texel of another line that lies level with a position.
fn texelOn(line: f32, position: vec2f) -> vec2i {
    return vec2i(scanAxes(vec2f(onward(line), scanAxes(position).y)));
}

// How many lines it is from one place on the ring on to another.
fn linesBetween(start: f32, end: f32) -> f32 {
    return end - start + select(0.0, lineCount(), end < start);
}

fn headLine(lap: f32) -> f32 {
    return min(floor(lap * lineCount() + 0.01), lineCount() - 1.0);
}

fn slitLine() -> f32 {
    return round(u.slit * (lineCount() - 1.0));
}

// Keeps how far round the head is and was, in red and green. Blue counts frames up to 2.
@fragment
fn advance(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let before = textureLoad(head, vec2i(0), 0);
    let age = select(min(before.z + 1.0, 2.0), 1.0, u.resetState != 0 || u.frame == 0);
    return vec4f(fract(u.speed * u.time), before.x, age, 0.0);
}

@fragment
fn expose(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let state = textureLoad(head, vec2i(0), 0);
    let line = lineOf(position.xy);
    let was = headLine(state.y);
    let moved = linesBetween(was, headLine(state.x));
    let since = linesBetween(was, line);
    let fresh = state.z < 2.0;
    let passed = since > 0.0 && since <= moved;

    // A stream blends from the last moment to this one over the lines between, or it would show steps.
    let stream = u.mode == STREAM;
    let live = textureLoad(inputTex, texelOn(select(line, slitLine(), stream), position.xy), 0);
    let old = textureLoad(record, texelOn(select(line, was, passed), position.xy), 0);
    let share = select(0.0, select(1.0, since / max(moved, 1.0), stream), passed);
    return select(mix(old, live, share), live, fresh);
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let now = headLine(textureLoad(head, vec2i(0), 0).x);
    let line = lineOf(position.xy);
    let stream = u.mode == STREAM;
    let past = line - select(now, slitLine(), stream);
    let recorded = textureLoad(record, texelOn(select(line, linesBetween(max(past, 0.0), now), stream), position.xy), 0);
    let pixel = select(recorded, textureLoad(inputTex, vec2i(position.xy), 0), select(past > 0.0, past <= 0.0, stream));
    return mix(pixel, vec4f(u.color, 1.0), u.marker * saturate(0.002 * shorterSide(u.resolution) + 1.0 - abs(past)));
}

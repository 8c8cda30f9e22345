// Follows a detail. A window of the frame is cut out around its last place, and searched for the pattern by normalised
// cross-correlation. Gauss-Newton steps then refine the place, the angle and the scale to a fraction of a cell.
//
// The three texels of `track` hold:
//   the pose      a point of picture space, and the turn and scale as a complex number
//   the settings  centerX, centerY and radius when the pattern was taken, and the second of the last frame
//   the status    the confidence, and 1 if the pattern is taken afresh in this frame
#include <footprint>
#include <picture>
#include <rows>

struct Uniforms { resolution: vec2f, seconds: f32, centerX: f32, centerY: f32, radius: f32, start: f32, adapt: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var linearSampler: sampler;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var track: texture_2d<f32>;
@group(0) @binding(4) var pattern: texture_2d<f32>;
@group(0) @binding(5) var window: texture_2d<f32>;
@group(0) @binding(6) var scores: texture_2d<f32>;

const POSE = 0;
const SETTINGS = 1;
const STATUS = 2;

// The sides of the pattern and the window, in cells.
const PATTERN = 24.0;
const WINDOW = 96.0;
const REACH = 0.5 * (WINDOW - PATTERN);

// Below this correlation, the detail counts as hidden.
const FOUND = 0.7;

fn tracked(texel: i32) -> vec4f {
    return textureLoad(track, vec2i(texel, 0), 0);
}

fn isFresh() -> bool {
    return tracked(STATUS).y > 0.0;
}

// The track with another pose and confidence, as one of its texels.
fn trackTexel(position: vec4f, pose: vec4f, confidence: f32) -> vec4f {
    let texels = mat3x4f(pose, tracked(SETTINGS), vec4f(confidence, tracked(STATUS).yzw));
    return texels[i32(position.x)];
}

// An offset in cells as one in picture space.
fn cellsToOffset(cells: vec2f) -> vec2f {
    return complexProduct(cells, tracked(POSE).zw) * 0.02 * max(u.radius, 0.1) / PATTERN;
}

// The mean of the frame over a cell, at an offset from the tracked point.
fn frameAt(cells: vec2f) -> vec4f {
    let uv = pointToUV(tracked(POSE).xy + cellsToOffset(cells), u.resolution);
    let side = cellsToOffset(vec2f(1.5, 0.0)) * shorterSide(u.resolution);
    return sampleFootprint(
        inputTex, linearSampler, uv, side / u.resolution, vec2f(-side.y, side.x) / u.resolution, EDGES_HOLD);
}

fn patternAt(cell: vec2f) -> vec4f {
    return textureLoad(pattern, vec2i(clamp(cell, vec2f(0.0), vec2f(PATTERN - 1.0))), 0);
}

// The middle of the pattern counts most, and its corners not at all.
fn weightAt(cell: vec2f) -> f32 {
    let offset = (cell + 0.5) / PATTERN * 2.0 - 1.0;
    return saturate(1.0 - dot(offset, offset));
}

@fragment
fn begin(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let settings = vec4f(u.centerX, u.centerY, u.radius, u.seconds);
    let last = tracked(SETTINGS);
    // The pattern is taken from every frame up to the start, after an edit, and when the playhead goes back.
    let fresh = u.seconds <= u.start + 1e-4 || any(settings.xyz != last.xyz) || u.seconds < last.w;
    let pose = select(tracked(POSE), vec4f(placeToPoint(settings.xy, u.resolution), 1.0, 0.0), fresh);
    let texels = mat3x4f(pose, settings, vec4f(1.0, f32(fresh), 0.0, 0.0));
    return texels[i32(position.x)];
}

@fragment
fn cut(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return frameAt(position.xy - 0.5 * WINDOW);
}

// How the pattern compares with a part of the window.
struct Likeness { correlation: f32, gain: f32, patternMean: vec4f, windowMean: vec4f }

// A warp is a shift in cells, and a turn and scale as a complex number.
fn windowAt(cell: vec2f, warp: vec4f) -> vec4f {
    let place = warp.xy + complexProduct(cell + 0.5 - 0.5 * PATTERN, warp.zw);
    return textureSampleLevel(window, linearSampler, place / WINDOW + 0.5, 0.0);
}

// `stride` is 1 to compare every cell, or 2 for a quarter of them.
fn likeness(warp: vec4f, stride: f32) -> Likeness {
    var means = mat2x4f();
    var moments = vec4f(0.0);
    let last = vec2f(PATTERN / stride - 1.0);
    for (var tap = vec2f(0.0); tap.y <= last.y; tap = nextInRows(tap, vec2f(0.0), last)) {
        let cell = tap * stride;
        let wanted = patternAt(cell);
        let seen = windowAt(cell, warp);
        means += weightAt(cell) * mat2x4f(wanted, seen);
        moments += weightAt(cell) * vec4f(dot(wanted, wanted), dot(seen, seen), dot(wanted, seen), 1.0);
    }
    means *= 1.0 / moments.w;
    let ofMeans = vec3f(dot(means[0], means[0]), dot(means[1], means[1]), dot(means[0], means[1]));
    let central = moments.xyz / moments.w - ofMeans;
    let spreads = sqrt(max(central.xy, vec2f(2e-5)));
    return Likeness(central.z / (spreads.x * spreads.y), spreads.x / spreads.y, means[0], means[1]);
}

@fragment
fn score(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(likeness(vec4f(floor(position.xy) - REACH, 1.0, 0.0), 2.0).correlation);
}

// Moves to the best score. Of two that are nearly equal, as in a repeating pattern, the nearer wins.
@fragment
fn locate(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var best = vec4f(0.0, 0.0, 0.0, -2.0);
    for (var shift = vec2f(-REACH); shift.y <= REACH; shift = nextInRows(shift, vec2f(-REACH), vec2f(REACH))) {
        let correlation = textureLoad(scores, vec2i(shift + REACH), 0).r;
        let merit = correlation - 0.12 * length(shift) / REACH;
        best = select(best, vec4f(shift, correlation, merit), merit > best.w);
    }
    let shift = select(cellsToOffset(best.xy), vec2f(0.0), isFresh() || best.z < FOUND);
    return trackTexel(position, tracked(POSE) + vec4f(shift, 0.0, 0.0), select(best.z, 1.0, isFresh()));
}

// The change of a warp that brings the window closest to the pattern.
fn improvement(warp: vec4f) -> vec4f {
    let like = likeness(warp, 1.0);
    var normal = mat4x4f();
    var pull = vec4f(0.0);
    for (var cell = vec2f(0.0); cell.y < PATTERN; cell = nextInRows(cell, vec2f(0.0), vec2f(PATTERN - 1.0))) {
        let across = 0.5 * (patternAt(cell + vec2f(1.0, 0.0)) - patternAt(cell - vec2f(1.0, 0.0)));
        let upward = 0.5 * (patternAt(cell + vec2f(0.0, 1.0)) - patternAt(cell - vec2f(0.0, 1.0)));
        let arm = (cell + 0.5) / PATTERN * 2.0 - 1.0;
        let slopes = mat4x4f(across, upward, across * arm.x + upward * arm.y, upward * arm.x - across * arm.y);
        let error = patternAt(cell) - like.patternMean - like.gain * (windowAt(cell, warp) - like.windowMean);
        normal += weightAt(cell) * (transpose(slopes) * slopes);
        pull += weightAt(cell) * (error * slopes);
    }
    // The damping holds what the pattern cannot show, such as the angle of a disc. The equations are solved by the
    // method of Gauss and Seidel.
    let damping = (normal[0].x + normal[1].y) * vec4f(0.01, 0.01, 0.04, 0.04) + 1e-6;
    var change = vec4f(0.0);
    for (var sweep = 0; sweep < 32; sweep++) {
        let i = sweep % 4;
        change[i] += (pull[i] - dot(normal[i], change) - damping[i] * change[i]) / (normal[i][i] + damping[i]);
    }
    return clamp(change, vec4f(-1.0), vec4f(1.0)) / vec4f(1.0, 1.0, 0.5 * PATTERN, 0.5 * PATTERN);
}

@fragment
fn refine(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if isFresh() || tracked(STATUS).x < FOUND {
        return tracked(i32(position.x));
    }
    var warp = vec4f(0.0, 0.0, 1.0, 0.0);
    for (var i = 0; i < 2; i++) {
        warp += improvement(warp);
    }
    let pose = tracked(POSE);
    let turn = complexProduct(pose.zw, warp.zw);
    let limited = turn * clamp(length(turn), 0.2, 5.0) / length(turn);
    return trackTexel(position, vec4f(pose.xy + cellsToOffset(warp.xy), limited), likeness(warp, 1.0).correlation);
}

// The pattern learns only from a good match, so that it does not take up whatever passes in front of the detail.
@fragment
fn learn(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let share = select(saturate(u.adapt) * smoothstep(0.8, 0.9, tracked(STATUS).x), 1.0, isFresh());
    return mix(patternAt(position.xy), frameAt(position.xy - 0.5 * PATTERN), share);
}

// The place, the aspect ratio, and 1 more than the confidence. An alpha below 1 would be divided out of the rest.
@fragment
fn report() -> @location(0) vec4f {
    let place = 2.0 * pointToUV(tracked(POSE).xy, u.resolution) - 1.0;
    return vec4f(place, u.resolution.x / u.resolution.y, 1.0 + saturate(tracked(STATUS).x));
}

// Reads the texture that Weft makes of a path parameter. Points and lengths are in picture space: see <picture>.
//
// The texture is a list of records of two texels each. The first holds the number of shapes, and one for each shape
// follows. A shape is a tree of boxes over its straight lines, with each box before its contents:
//
//   shape  (first record, record after the last, operation, closed)  (length)
//   box    (least x, least y, greatest x, greatest y)  (-record after it, length at its end, first y, last y)
//   line   (start x, start y, end x, end y)  (length at its start, at its end, turn at its start, at its end)
//
// A turn is the tangent of half the angle by which the shape turns left.

struct PathShape {
    first: i32,
    end: i32,
    operation: i32, // 0 adds, 1 subtracts, 2 intersects and 3 excludes.
    closed: bool,
    length: f32,
}

// How to draw along a path. `start` and `end` are shares of each shape's length. They may pass 1, and then wrap round.
struct PathStroke {
    width: f32,
    start: f32,
    end: f32,
    sharp: bool, // Corners are mitred and ends are cut square. Otherwise both are round.
}

// A corner whose mitre would reach further than this many half widths is rounded.
const PATH_MITRE_LIMIT = 4.0;

fn pathTexel(path: texture_2d<f32>, record: i32, half: i32) -> vec4f {
    return textureLoad(path, vec2i(((record & 511) << 1u) + half, record >> 9u), 0);
}

// The number of shapes in a path.
fn pathShapeCount(path: texture_2d<f32>) -> i32 {
    return i32(pathTexel(path, 0, 0).x);
}

// One of the shapes, counted from 0.
fn pathShape(path: texture_2d<f32>, index: i32) -> PathShape {
    let header = vec4i(pathTexel(path, index + 1, 0));
    return PathShape(header.x, header.y, header.z, header.w != 0, pathTexel(path, index + 1, 1).x);
}

// The point that lies a share of the way along a shape, in xy, and the shape's direction there, in zw.
fn shapePointAt(path: texture_2d<f32>, shape: PathShape, share: f32) -> vec4f {
    let along = saturate(share) * shape.length;
    var record = shape.first;
    while (record < shape.end) {
        let facts = pathTexel(path, record, 1);
        if (facts.x >= 0.0 && facts.y >= along) {
            let ends = pathTexel(path, record, 0);
            let direction = normalize(ends.zw - ends.xy);
            return vec4f(ends.xy + direction * (along - facts.x), direction);
        }
        record = select(record + 1, i32(-facts.x), facts.x < 0.0 && facts.y < along);
    }
    return vec4f(0.0, 0.0, 1.0, 0.0);
}

// The signed area of the unit square that lies to the left of a line.
fn areaLeftOf(a: vec2f, b: vec2f) -> f32 {
    let heights = saturate(vec2f(a.y, b.y));
    let rise = heights.y - heights.x;
    if (rise == 0.0) {
        return 0.0;
    }
    let xs = a.x + (heights - a.y) / (b.y - a.y) * (b.x - a.x);
    let low = min(xs.x, xs.y);
    let high = max(xs.x, xs.y);
    if (high - low < 1e-3) {
        return rise * saturate(0.5 * (low + high));
    }
    let within = saturate(vec2f(low, high));
    let beyond = max(high, 1.0) - max(low, 1.0);
    return rise * (0.5 * (within.y - within.x) * (within.x + within.y) + beyond) / (high - low);
}

// The share of a square pixel that a closed shape covers, by the non-zero rule. `pixel` is the length of its side.
fn shapeCoverage(path: texture_2d<f32>, shape: PathShape, point: vec2f, pixel: f32) -> f32 {
    let origin = point - 0.5 * pixel;
    let scale = 1.0 / pixel;
    var winding = 0.0;
    var record = shape.first;
    while (record < shape.end) {
        let place = (pathTexel(path, record, 0) - origin.xyxy) * scale;
        let facts = pathTexel(path, record, 1);
        record += 1;
        if (facts.x >= 0.0) {
            winding += areaLeftOf(place.xy, place.zw);
        } else if (place.w <= 0.0 || place.y >= 1.0 || place.z <= 0.0) {
            record = i32(-facts.x);
        } else if (place.x >= 1.0) {
            // The lines are joined and lie wholly to the right, so only the two outer ends count.
            let heights = saturate((facts.zw - origin.y) * scale);
            winding += heights.y - heights.x;
            record = i32(-facts.x);
        }
    }
    return min(abs(winding), 1.0);
}

// The share of a square pixel that the closed shapes cover, once they are combined. A path that begins by subtracting
// or intersecting does so from the whole plane.
fn pathCoverage(path: texture_2d<f32>, point: vec2f, pixel: f32) -> f32 {
    var covered = -1.0;
    let count = pathShapeCount(path);
    for (var i = 0; i < count; i++) {
        let shape = pathShape(path, i);
        if (!shape.closed) {
            continue;
        }
        if (covered < 0.0) {
            covered = f32(shape.operation == 1 || shape.operation == 2);
        }
        let own = shapeCoverage(path, shape, point, pixel);
        covered = saturate(vec4f(covered + own, covered - own, min(covered, own), abs(covered - own))[shape.operation]);
    }
    return max(covered, 0.0);
}

fn distanceToBox(box: vec4f, point: vec2f) -> f32 {
    return length(max(max(box.xy - point, point - box.zw), vec2f(0.0)));
}

// The distance from a point to a shape's outline, or `reach` if that is less. A short reach is quicker.
fn shapeDistance(path: texture_2d<f32>, shape: PathShape, point: vec2f, reach: f32) -> f32 {
    var nearest = reach;
    var record = shape.first;
    while (record < shape.end) {
        let place = pathTexel(path, record, 0);
        let skip = -pathTexel(path, record, 1).x;
        record += 1;
        if (skip <= 0.0) {
            let line = place.zw - place.xy;
            let offset = point - place.xy;
            nearest = min(nearest, length(offset - line * saturate(dot(offset, line) / dot(line, line))));
        } else if (distanceToBox(place, point) >= nearest) {
            record = i32(skip);
        }
    }
    return nearest;
}

// The distance from a point to the nearest outline of any shape, or `reach` if that is less.
fn pathDistance(path: texture_2d<f32>, point: vec2f, reach: f32) -> f32 {
    var nearest = reach;
    let count = pathShapeCount(path);
    for (var i = 0; i < count; i++) {
        nearest = shapeDistance(path, pathShape(path, i), point, nearest);
    }
    return nearest;
}

// The distance from a point to the outline of the combined closed shapes, up to `reach`. It is negative inside. Near
// a place where two outlines cross, it may be too short.
fn pathSignedDistance(path: texture_2d<f32>, point: vec2f, reach: f32) -> f32 {
    var combined = reach;
    var isFirst = true;
    let count = pathShapeCount(path);
    for (var i = 0; i < count; i++) {
        let shape = pathShape(path, i);
        if (!shape.closed) {
            continue;
        }
        if (isFirst && (shape.operation == 1 || shape.operation == 2)) {
            combined = -reach;
        }
        isFirst = false;
        let side = select(1.0, -1.0, shapeCoverage(path, shape, point, 1e-5) > 0.5);
        let own = side * shapeDistance(path, shape, point, reach);
        let either = min(combined, own);
        let both = max(combined, own);
        combined = vec4f(either, max(combined, -own), both, max(either, -both))[shape.operation];
    }
    return combined;
}

// How far from its path a stroke can touch the middle of a pixel.
fn strokeReach(stroke: PathStroke, pixel: f32) -> f32 {
    return (0.5 * stroke.width + pixel) * select(1.0, PATH_MITRE_LIMIT, stroke.sharp);
}

// The share of a pixel that a band covers, when the pixel's middle is at a distance from the middle of the band.
fn bandCoverage(away: f32, width: f32, pixel: f32) -> f32 {
    return saturate((0.5 * width - away) / pixel + 0.5) - saturate((-0.5 * width - away) / pixel + 0.5);
}

// The share of a pixel that a stroke covers along the part of one line that lies between two lengths of its shape.
// `ends` and `facts` are the texels of its record.
fn lineStroke(ends: vec4f, facts: vec4f, kept: vec2f, stroke: PathStroke, point: vec2f, pixel: f32) -> f32 {
    let span = facts.xy;
    let turns = facts.zw;
    let part = vec2f(max(span.x, kept.x), min(span.y, kept.y));
    if (part.x >= part.y) {
        return 0.0;
    }
    let direction = normalize(ends.zw - ends.xy);
    let offset = point - ends.xy;
    let along = span.x + dot(offset, direction);
    let left = direction.x * offset.y - direction.y * offset.x;
    let past = vec2f(part.x - along, along - part.y);
    let rounded = bandCoverage(length(vec2f(max(max(past.x, past.y), 0.0), left)), stroke.width, pixel);
    if (!stroke.sharp) {
        return rounded;
    }
    let isCut = vec2<bool>(kept.x >= span.x, kept.y <= span.y);
    let isSpike = turns * turns > vec2f(PATH_MITRE_LIMIT * PATH_MITRE_LIMIT - 1.0);
    if ((past.x > 0.0 && isSpike.x && !isCut.x) || (past.y > 0.0 && isSpike.y && !isCut.y)) {
        return rounded;
    }
    // At a join the band runs on to the line that halves the corner, and overlaps the next band a little.
    let joined = step(past, max(-turns * left, vec2f(0.0)) + 0.02 * pixel);
    let cut = saturate(0.5 - vec2f(kept.x - along, along - kept.y) / pixel);
    let isNearEnd = vec2f(span.x - kept.x, kept.y - span.y) < vec2f(pixel);
    let within = select(joined, vec2f(1.0), isCut) * select(vec2f(1.0), cut, isNearEnd);
    return bandCoverage(abs(left), stroke.width, pixel) * within.x * within.y;
}

// The share of a pixel that a stroke along one shape covers.
fn shapeStroke(path: texture_2d<f32>, shape: PathShape, stroke: PathStroke, point: vec2f, pixel: f32) -> f32 {
    let share = abs(stroke.end - stroke.start);
    var kept = (fract(min(stroke.start, stroke.end)) + vec2f(0.0, share)) * shape.length;
    if (share >= 1.0) {
        kept = vec2f(0.0, shape.length) + select(vec2f(0.0), vec2f(-1.0, 1.0), shape.closed);
    }
    let wraps = share < 1.0 && kept.y > shape.length;
    let reach = strokeReach(stroke, pixel);
    var covered = 0.0;
    var record = shape.first;
    while (record < shape.end && covered < 1.0) {
        let place = pathTexel(path, record, 0);
        let facts = pathTexel(path, record, 1);
        record += 1;
        if (facts.x >= 0.0) {
            covered = max(covered, lineStroke(place, facts, kept, stroke, point, pixel));
            if (wraps) {
                covered = max(covered, lineStroke(place, facts, kept - shape.length, stroke, point, pixel));
            }
        } else if (distanceToBox(place, point) >= reach) {
            record = i32(-facts.x);
        }
    }
    return covered;
}

// The share of a pixel that a stroke covers. It runs along each open shape, and round the combined closed shapes.
fn pathStroke(path: texture_2d<f32>, stroke: PathStroke, point: vec2f, pixel: f32) -> f32 {
    var onOpen = 0.0;
    var onClosed = 0.0;
    var closedShapes = 0;
    let count = pathShapeCount(path);
    for (var i = 0; i < count; i++) {
        let shape = pathShape(path, i);
        let own = shapeStroke(path, shape, stroke, point, pixel);
        onOpen = max(onOpen, select(own, 0.0, shape.closed));
        onClosed = max(onClosed, select(0.0, own, shape.closed));
        closedShapes += i32(shape.closed);
    }
    if (closedShapes > 1 && onClosed > 0.0) {
        // The combination hides some outlines. A mitre lies further out than its stroke's width, so it is kept wherever
        // the nearest outline of all is one that shows.
        let reach = strokeReach(stroke, pixel);
        let shown = abs(pathSignedDistance(path, point, reach));
        if (!stroke.sharp || shown > pathDistance(path, point, reach) + 0.01 * pixel) {
            onClosed = min(onClosed, bandCoverage(shown, stroke.width, pixel));
        }
    }
    return max(onOpen, onClosed);
}

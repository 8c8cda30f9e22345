// Draws the slices and the masks of a mapping, from an upright and opaque picture. The results are blended in order.

struct Vertex {
    place: vec4f, // x, y and w in clip space, and then the layer
    uv: vec4f,    // the place in the slice, and then in the picture
    edges: vec4f, // the widths of the left, top, right and bottom soft edges
    look: vec4f,  // 1 / gamma, the test pattern, and the picture's size in pixels
}
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<storage, read> vertices: array<Vertex>;
// Each mask has its number of points, whether it is inverted and its feather, then its bounds, and then its points,
// all in pixels. A mask with no points ends the list.
@group(0) @binding(3) var<storage, read> masks: array<vec4f>;

const BACKGROUND = 0;
const MASKS = 2;
const MAX_TAPS = 4.0; // along each axis, where the picture is shown smaller than it is

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec4f,
    @location(1) @interpolate(flat) edges: vec4f,
    @location(2) @interpolate(flat) look: vec4f,
    @location(3) @interpolate(flat) layer: i32,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Varyings {
    let v = vertices[index];
    return Varyings(vec4f(v.place.xy, 0.0, v.place.z), v.uv, v.edges, v.look, i32(v.place.w));
}

// picture averages the texels under a pixel, whose sides in the picture are dx and dy.
fn picture(at: vec2f, dx: vec2f, dy: vec2f, size: vec2f) -> vec3f {
    let taps = clamp(ceil(vec2f(length(dx * size), length(dy * size)) - 0.25), vec2f(1.0), vec2f(MAX_TAPS));
    var c = vec3f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            let offset = vec2f(x, y) / taps - 0.5;
            c += textureSampleLevel(source, bilinear, at + dx * offset.x + dy * offset.y, 0.0).rgb;
        }
    }
    return c / (taps.x * taps.y);
}

// line returns how much of a pixel a line covers, given the distance to it and its width in pixels.
fn line(distance: f32, width: f32) -> f32 {
    return clamp(width * 0.5 + 0.5 - abs(distance), 0.0, 1.0);
}

// grid has square cells, circles and axes around the middle of the picture. p and pixel are in cells.
fn grid(p: vec2f, pixel: vec2f) -> vec3f {
    let toLine = abs(p - round(p)) / pixel;
    let toAxis = abs(p) / pixel;
    let toCircle = (length(p) - 4.0 * max(round(length(p) / 4.0), 1.0)) / max(pixel.x, pixel.y);
    var c = mix(vec3f(0.12), vec3f(0.9), line(min(toLine.x, toLine.y), 1.5));
    c = mix(c, vec3f(0.2, 0.9, 0.9), line(toCircle, 2.0));
    // Only the axes that point up and to the right have colours, which shows a picture that is turned or mirrored.
    c = mix(c, vec3f(1.0, 0.2, 0.2), line(toAxis.y, 3.0) * step(0.0, p.x));
    return mix(c, vec3f(0.2, 1.0, 0.2), line(toAxis.x, 3.0) * step(p.y, 0.0));
}

// testPattern is laid over the picture, and not over the slice, so that it lines up where two slices overlap.
fn testPattern(pattern: i32, at: vec2f, pixel: vec2f, size: vec2f, toBorder: f32) -> vec3f {
    let cells = size * 9.0 / min(size.x, size.y);
    let p = (at - 0.5) * cells;
    switch (pattern) {
        case 1: {
            return mix(grid(p, pixel * cells), vec3f(1.0, 0.85, 0.1), line(toBorder, 6.0));
        }
        case 2: {
            let square = vec2i(floor(p));
            return vec3f(f32((square.x + square.y) & 1));
        }
        case 3: {
            let bar = 7u - u32(clamp(at.x * 8.0, 0.0, 7.0));
            return 0.75 * vec3f((vec3u(bar) >> vec3u(1u, 2u, 0u)) & vec3u(1u));
        }
        case 4: {
            // The rows run in opposite directions, so that every step also lies in any overlap at a side.
            let along = select(at.x, 1.0 - at.x, at.y > 0.5);
            return vec3f(floor(clamp(along * 11.0, 0.0, 10.0)) / 10.0);
        }
        default: {
            return vec3f(1.0);
        }
    }
}

// softEdges returns the share of the light at a place in a slice. Two opposite ramps add up to 1.
fn softEdges(at: vec2f, widths: vec4f) -> f32 {
    let t = clamp(vec4f(at, 1.0 - at) / max(widths, vec4f(1e-9)), vec4f(0.0), vec4f(1.0));
    let ramps = select(vec4f(1.0), t * t * (3.0 - 2.0 * t), widths > vec4f(0.0));
    return ramps.x * ramps.y * ramps.z * ramps.w;
}

// depthInside returns how far a pixel lies inside a polygon. It is negative outside.
fn depthInside(p: vec2f, first: u32, count: u32) -> f32 {
    var nearest = 1e18;
    var inside = false;
    var a = masks[first + count - 1u].xy;
    for (var i = 0u; i < count; i++) {
        let b = masks[first + i].xy;
        let side = b - a;
        let away = p - a - side * clamp(dot(p - a, side) / max(dot(side, side), 1e-9), 0.0, 1.0);
        nearest = min(nearest, dot(away, away));
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + side.x * (p.y - a.y) / side.y) {
            inside = !inside;
        }
        a = b;
    }
    return select(-1.0, 1.0, inside) * sqrt(nearest);
}

// unmasked returns how much of a pixel the masks leave.
fn unmasked(p: vec2f) -> f32 {
    var left = 1.0;
    var kept = -1.0; // It stays negative if no mask is inverted.
    var i = 0u;
    while (masks[i].x > 0.0) {
        let mask = masks[i];
        let bounds = masks[i + 1u];
        var covered = 0.0;
        if (all(p > bounds.xy) && all(p < bounds.zw)) {
            covered = smoothstep(-0.5, 0.5, depthInside(p, i + 2u, u32(mask.x)) / mask.z);
        }
        if (mask.y > 0.0) {
            kept = max(kept, covered);
        } else {
            left *= 1.0 - covered;
        }
        i += 2u + u32(mask.x);
    }
    return left * abs(kept);
}

@fragment
fn main(in: Varyings) -> @location(0) vec4f {
    let dx = dpdx(in.uv);
    let dy = dpdy(in.uv);
    if (in.layer == BACKGROUND) {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    if (in.layer == MASKS) {
        return vec4f(0.0, 0.0, 0.0, 1.0 - unmasked(in.position.xy));
    }
    let pixel = max(sqrt(dx * dx + dy * dy), vec4f(1e-9));
    let toSides = min(in.uv.xy, 1.0 - in.uv.xy) / pixel.xy;
    let toBorder = min(toSides.x, toSides.y);
    var c: vec3f;
    if (in.look.y == 0.0) {
        c = picture(in.uv.zw, dx.zw, dy.zw, in.look.zw);
    } else {
        c = testPattern(i32(in.look.y), in.uv.zw, pixel.zw, in.look.zw, toBorder);
    }
    let light = softEdges(in.uv.xy, in.edges);
    let coverage = clamp(toBorder + 0.5, 0.0, 1.0);
    return vec4f(c, 1.0) * coverage * select(0.0, pow(light, in.look.x), light > 0.0);
}

#include <channel>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    channel: i32,
    level: f32,
    style: i32,
    range: f32,
    rings: f32,
    lowColor: vec3f,
    highColor: vec3f,
    transparent: i32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var nearest: texture_2d<f32>;
@group(0) @binding(3) var outline: texture_2d<f32>;

const OUTSIDE = 1;
const INSIDE = 2;
const OUTLINE = 3;
const RINGS = 4;

// `depth` is the distance in ranges, and is positive inside the shape. `edge` is a crisp edge in the same units.
fn drawn(depth: f32, edge: f32) -> f32 {
    switch u.style {
        case OUTSIDE: { return 1.0 + depth; }
        case INSIDE: { return depth; }
        case OUTLINE: { return inside(abs(depth) - 1.0, edge); }
        case RINGS: {
            let fromRing = 0.5 * zigzag(2.0 * (abs(depth) * u.rings - u.speed * u.time));
            return inside(fromRing - 0.25, edge * u.rings) * saturate(1.0 - abs(depth));
        }
        default: { return 0.5 + 0.5 * depth; }
    }
}

// The distance in pixels to the best of the points that the pixel and the four texels around it have found.
fn outlineDistance(position: vec2f) -> f32 {
    let size = vec2f(textureDimensions(nearest));
    let place = position * size / u.resolution;
    let low = vec2i(max(place - 0.5, vec2f(0.0)));
    let high = vec2i(min(place + 0.5, size - 1.0));
    let below = vec4f(textureLoad(nearest, low, 0).xy, textureLoad(nearest, vec2i(high.x, low.y), 0).xy) - position.xyxy;
    let above = vec4f(textureLoad(nearest, high, 0).xy, textureLoad(nearest, vec2i(low.x, high.y), 0).xy) - position.xyxy;
    let squares = min(below.xz * below.xz + below.yw * below.yw, above.xz * above.xz + above.yw * above.yw);
    return min(sqrt(min(squares.x, squares.y)), distance(position, textureLoad(outline, vec2i(position), 0).xy));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let away = outlineDistance(position.xy) / shorterSide(u.resolution);
    let range = 0.01 * u.range;
    let depth = select(-away, away, channelOf(pixel, u.channel) > u.level) / range;
    let low = select(vec4f(u.lowColor, 1.0), vec4f(0.0), u.transparent != 0);
    return mix(low, vec4f(u.highColor, 1.0), saturate(drawn(depth, crispEdge(u.resolution) / range)));
}

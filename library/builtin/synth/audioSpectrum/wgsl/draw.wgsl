#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    bands: f32,
    fall: f32,
    shape: i32,
    size: f32,
    gap: f32,
    rounding: f32,
    segments: f32,
    startColor: vec3f,
    endColor: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var levels: texture_2d<f32>;

const MIRRORED = 1;
const RING = 2;

// The radius at which the bars of a ring start.
const HUB = 0.2;

// Where a pixel lies among the bars. Lengths are in picture space.
struct Place {
    along: f32,  // from 0 at the lowest band to 1 at the highest
    height: f32, // above the foot of the bars
    span: f32,   // of all the bands together
    room: f32,   // for the longest bar
}

fn placeOf(point: vec2f) -> Place {
    if u.shape == RING {
        let radius = length(point);
        return Place(2.0 * abs(turnsOf(point.yx)), radius - HUB, 0.5 * TAU * radius, 0.48 - HUB);
    }
    let corner = placeToPoint(vec2f(1.0), u.resolution) - 0.06;
    let mirrored = u.shape == MIRRORED;
    let height = select(point.y + corner.y, abs(point.y), mirrored);
    return Place(0.5 + 0.5 * point.x / corner.x, height, 2.0 * corner.x, select(2.0, 1.0, mirrored) * corner.y);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = placeOf(pixelToPoint(position.xy, u.resolution));
    let band = clamp(floor(place.along * u.bands), 0.0, u.bands - 1.0);
    let full = u.size * place.room;
    let tops = full * textureLoad(levels, vec2i(i32(band), 0), 0).xy;
    let across = (place.along - (band + 0.5) / u.bands) * place.span;
    let halfWidth = 0.5 * (1.0 - u.gap) * place.span / u.bands;

    // A silent bar is a stub, so that the row never vanishes.
    let stub = min(halfWidth, 0.008);
    let foot = select(-stub, -tops.x - stub, u.shape == MIRRORED);
    let top = tops.x + stub;
    let bar = panelDistance(vec2f(across, place.height - 0.5 * (top + foot)), vec2f(halfWidth, 0.5 * (top - foot)), u.rounding);
    let cap = panelDistance(vec2f(across, place.height - tops.y - stub - 0.012), vec2f(halfWidth, 0.003), u.rounding);

    let edge = crispEdge(u.resolution);
    let lamps = select(1.0, pulseMean(place.height / full * u.segments, 0.7, 0.67 * edge / full * u.segments), u.segments > 0.0);
    let color = mix(u.startColor, u.endColor, saturate(place.height / mix(top, full, 0.15)));
    let cover = max(lamps * inside(bar, edge), select(0.0, inside(cap, edge) - inside(cap + 0.006, edge), u.fall > 0.0));
    return overGround(premultiply(color, cover), u.groundColor, u.groundOpacity);
}

#include <distance>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    shape: i32,
    size: f32,
    thickness: f32,
    fill: f32,
    startColor: vec3f,
    endColor: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var nodes: texture_2d<f32>;

const RING = 1;

// The pieces of the trace that are tried on each side of a pixel.
const REACH = 3;

fn node(index: i32, last: i32) -> vec3f {
    let around = select(select(index, index - last, index > last), index + last, index < 0);
    return textureLoad(nodes, vec2i(select(clamp(index, 0, last), around, u.shape == RING), 0), 0).xyz;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let ring = u.shape == RING;
    let along = select(position.x / u.resolution.x, fract(0.75 - turnsOf(point)), ring);
    let last = i32(textureDimensions(nodes).x) - 1;
    let piece = i32(along * f32(last));

    var start = node(piece - REACH, last);
    var away = 1.0;
    var height = 0.0;
    for (var i = -REACH; i <= REACH; i++) {
        let end = node(piece + i + 1, last);
        away = min(away, sdSegment(point, start.xy, end.xy));
        height = select(height, mix(start.z, end.z, fract(along * f32(last))), i == 0);
        start = end;
    }
    let edge = crispEdge(u.resolution);
    let line = inside(away - 0.005 * u.thickness, edge) - inside(away + 0.005 * u.thickness, edge);
    let climb = select(point.y, length(point) - 0.5 * u.size, ring) * sign(height) / max(abs(height), 1e-4);
    let shade = u.fill * select(0.0, climb, climb > 0.0 && climb < 1.0);
    let color = mix(u.startColor, u.endColor, select(along, zigzag(2.0 * along), ring));
    return overGround(premultiply(color, mix(shade, 1.0, line)), u.groundColor, u.groundOpacity);
}

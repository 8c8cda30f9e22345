#include <picture>
#include "../../../common/wgsl/flooded.wgsl"

struct Uniforms {
    resolution: vec2f,
    strokeWidth: f32,
    position: i32,
    gap: f32,
    softness: f32,
    color: vec3f,
    opacity: f32,
    fill: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var nearest: texture_2d<f32>;
@group(0) @binding(3) var outline: texture_2d<f32>;

const OUTSIDE = 0;
const CENTER = 1;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let alpha = saturate(pixel.a);
    let away = outlineDistance(position.xy) / shorterSide(u.resolution);
    let outward = select(away, -away, alpha > 0.5);
    let along = select(-outward, outward, u.position == OUTSIDE);

    let width = 0.01 * u.strokeWidth;
    let start = select(0.01 * u.gap, -0.5 * width, u.position == CENTER);
    let edge = max(0.01 * u.softness, crispEdge(u.resolution));
    let toFarSide = inside(along - start - width, edge);
    let band = toFarSide - inside(along - start, edge);
    let paint = vec4f(u.color, 1.0);
    if u.position == CENTER {
        return mix(u.fill * pixel, paint, u.opacity * band);
    }
    // A line that touches the edge takes that side from the input's own alpha. Two soft edges would leave a seam.
    let touching = saturate(1.0 - start / edge) * saturate(width / edge);
    let share = select(alpha, 1.0 - alpha, u.position == OUTSIDE);
    let line = u.opacity * mix(band, toFarSide, touching);
    if u.position == OUTSIDE {
        return u.fill * pixel + paint * line * share;
    }
    return mix(u.fill * pixel, paint * share, line);
}

#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    fit: i32,
    rounding: f32,
    feather: f32,
    invert: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const IN_PLACE = 0;
const CONTAIN = 1;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let low = 0.01 * vec2f(u.left, u.bottom) * u.resolution;
    let high = (1.0 - 0.01 * vec2f(u.right, u.top)) * u.resolution;
    let middle = 0.5 * (low + high);
    let room = u.resolution / max(high - low, vec2f(1.0));
    let zoom = select(select(max(room.x, room.y), min(room.x, room.y), u.fit == CONTAIN), 1.0, u.fit == IN_PLACE);
    let offset = position.xy - select(0.5 * u.resolution, middle, u.fit == IN_PLACE);

    // In pixels. A hard edge that lies between two pixels leaves both of them whole.
    let depth = -panelDistance(offset, 0.5 * (high - low) * zoom, u.rounding);
    let feather = 0.01 * u.feather * shorterSide(u.resolution);
    let kept = select(0.0, smoothstep(-0.5, 0.5 + feather, depth), all(high > low));
    let pixel = textureSampleLevel(inputTex, inputSampler, (middle + offset / zoom) / u.resolution, 0.0);
    return pixel * select(kept, 1.0 - kept, u.invert != 0);
}

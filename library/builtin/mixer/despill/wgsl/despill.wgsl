#include <regrade>
#include "../../../common/wgsl/screen.wgsl"

struct Uniforms {
    keyColor: vec3f,
    range: f32,
    amount: f32,
    showSpill: i32,
    restore: f32,
    color: vec3f,
    hasBackground: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var soft: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let rgb = fullColor(pixel);
    let spilled = u.amount * screenShare(rgb, u.range);
    let lost = spilled * luma(screenTinge());
    if u.showSpill != 0 {
        return vec4f(vec3f(saturate(2.0 * lost) * pixel.a), 1.0);
    }
    // A mid-grey background gives as much light as none.
    let background = textureLoad(soft, vec2i(position.xy), 0);
    let light = select(vec3f(1.0), 2.0 * background.rgb + 1.0 - background.a, u.hasBackground != 0);
    return regraded(pixel, withoutSpill(rgb, spilled, 0.0) + u.restore * lost * u.color * light);
}

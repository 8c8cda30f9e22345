#include <regrade>

struct Uniforms {
    stops: f32,
    contrast: f32,
    flare: f32,
    highlights: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const COMPRESS = 0;
const CLIP = 1;

const MID_GREY = 0.18;

fn expose(light: vec3f) -> vec3f {
    let exposed = max(light * exp2(u.stops) + u.flare, vec3f(1e-9));
    return MID_GREY * pow(exposed / MID_GREY, vec3f(exp2(u.contrast)));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let light = expose(srgbToLinear(fullColor(pixel)));
    // The shoulder leaves the shadows alone, and is just strong enough to bring white back to 1.
    let white = max(expose(vec3f(1.0)), vec3f(1.0));
    let shoulder = 1.0 + min(light, white) * (1.0 - 1.0 / white);
    let rgb = linearToSrgb(select(light, light / shoulder, u.highlights == COMPRESS));
    return withFullColor(pixel, select(rgb, saturate(rgb), u.highlights == CLIP));
}

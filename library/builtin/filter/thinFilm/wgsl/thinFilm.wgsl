#include <color>
#include <picture>

struct Uniforms {
    thinnest: f32,
    thickest: f32,
    brightness: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

// The refractive index of soapy water.
const INDEX = 1.33;

// The middles of the red, green and blue bands of light, and their widths, in nanometres.
const WAVELENGTHS = vec3f(610.0, 545.0, 455.0);
const WIDTHS = vec3f(30.0, 30.0, 22.0);

// Light from the back of the film has gone further than light from its front, and the two waves add up or cancel.
fn reflected(thickness: f32) -> vec3f {
    let phase = TAU * 2.0 * INDEX * thickness / WAVELENGTHS;
    // In a thick film the wavelengths within one band fall out of step, so the colours fade to grey.
    let spread = phase * WIDTHS / WAVELENGTHS;
    return 0.5 - 0.5 * cos(phase) * exp(-0.5 * spread * spread);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = textureLoad(inputTex, vec2i(position.xy), 0);
    let thickness = mix(u.thinnest, u.thickest, luma(straightColor(pixel)));
    return premultiply(linearToSrgb(u.brightness * reflected(thickness)), pixel.a);
}

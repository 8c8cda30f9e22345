#include <color>
#include <edges>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    mode: i32,
    amount: f32,
    spectrum: i32,
    focus: f32,
    edges: i32,
    angle: f32,
    centerX: f32,
    centerY: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const LINEAR = 1;
const TWIST = 2;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let outward = (point - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution)) / length(placeToPoint(vec2f(1.0), u.resolution));
    let grown = outward * mix(1.0, length(outward), u.focus);
    let way = select(select(grown, vec2f(-grown.y, grown.x), u.mode == TWIST), heading(radians(u.angle)), u.mode == LINEAR);

    // Each tap is one wavelength, from red at -1 to blue at 1, and each channel has an alpha of its own.
    // A wider rainbow needs more of them to stay smooth.
    let reach = select(1, clamp(i32(0.003 * abs(u.amount) * shorterSide(u.resolution)), 2, 8), u.spectrum != 0);
    var rgb = vec3f(0.0);
    var alphas = vec3f(0.0);
    var total = vec3f(0.0);
    for (var i = -reach; i <= reach; i++) {
        let wavelength = f32(i) / f32(reach);
        let weights = saturate(1.0 - abs(wavelength - vec3f(-1.0, 0.0, 1.0)));
        let pixel = sampleBeyond(inputTex, inputSampler, pointToUV(point + 0.005 * u.amount * wavelength * way, u.resolution), u.edges);
        rgb += weights * pixel.rgb;
        alphas += weights * pixel.a;
        total += weights;
    }
    return vec4f(rgb / total, maxChannel(alphas / total));
}

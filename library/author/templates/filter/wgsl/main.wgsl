// Weft's shared code comes in angle brackets, and files of your own in quotes: #include "shapes.wgsl"
#include <color>
#include <distance>
#include <picture>

// Members get their values by name: from the definition's globals, or from Weft, as resolution does.
struct Uniforms {
    ground: vec3f,
    dots: f32,
    shape: i32,
    amount: f32,
    resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // textureLoad reads one pixel by its position, and textureSample reads anywhere from 0 to 1.
    let original = textureLoad(inputTex, vec2i(position.xy), 0);

    // Find the middle of this pixel's cell in a tilted grid, and the input's colour there.
    let tilt = TAU / 16.0;
    let grid = rotate(pixelToPoint(position.xy, u.resolution), tilt) * u.dots;
    let middle = round(grid);
    let pixel = textureSample(inputTex, inputSampler, pointToUV(rotate(middle / u.dots, -tilt), u.resolution));

    // Pictures are premultiplied: divide the alpha out to work on colour, and multiply it back in.
    let color = straightColor(pixel);
    let radius = 0.2 + 0.3 * sqrt(luma(color));

    // A choice arrives as its number.
    var reach = sdCircle(grid - middle, radius);
    if u.shape == 1 {
        reach = sdRectangle(grid - middle, vec2f(0.9 * radius));
    }
    let printed = mix(u.ground, saturate(1.25 * color), inside(reach, crispEdge(u.resolution) * u.dots));
    return mix(original, premultiply(printed, original.a), u.amount);
}

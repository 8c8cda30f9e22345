#include <color>
#include <picture>
#include <rows>

struct Uniforms { resolution: vec2f, shutter: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var<uniform> targetSize: vec2f;
@group(0) @binding(2) var inputTex: texture_2d<f32>;
@group(0) @binding(3) var flow: texture_2d<f32>;
@group(0) @binding(4) var fastest: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

const MOST_TAPS = 48.0;

fn read(picture: texture_2d<f32>, position: vec2f) -> vec4f {
    return textureSampleLevel(picture, linearSampler, position / u.resolution, 0.0);
}

// The path of a pixel while the shutter is open, in pixels. The pixel is at its middle.
fn streakAt(position: vec2f) -> vec2f {
    return read(flow, position).xy * 0.01 * shorterSide(u.resolution) * u.shutter / 360.0;
}

// The longest streak nearby that may reach this texel. Movement that is not sure is not spread.
@fragment
fn findFastest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = u.resolution / targetSize;
    var longest = vec2f(0.0);
    for (var tap = vec2f(-4.0); tap.y <= 4.0; tap = nextInRows(tap, vec2f(-4.0), vec2f(4.0))) {
        let place = (position.xy + tap) * texel;
        let streak = streakAt(place);
        let reaches = 0.5 * length(streak) > (length(tap) - 1.5) * texel.x && read(flow, place).z > 0.4;
        longest = select(longest, streak, reaches && length(streak) > length(longest));
    }
    return vec4f(longest, 0.0, 0.0);
}

// At each moment the pixel shows what its own streak brings, unless something faster passes over it.
@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let own = streakAt(position.xy);
    let passing = read(fastest, position.xy).xy;
    let taps = clamp(ceil(1.5 * max(length(own), length(passing))), 1.0, MOST_TAPS);
    var sum = vec4f(0.0);
    for (var i = 0.5; i < taps; i += 1.0) {
        let moment = i / taps - 0.5;
        let origin = position.xy - moment * passing;
        let other = streakAt(origin);
        let likerPassing = distance(other, own) - distance(other, passing);
        let arrives = saturate(2.0 * likerPassing / (distance(own, passing) + 2.0));
        let behind = pixelToLinear(read(inputTex, position.xy - moment * own));
        sum += mix(behind, pixelToLinear(read(inputTex, origin)), arrives);
    }
    return linearToPixel(sum / taps);
}

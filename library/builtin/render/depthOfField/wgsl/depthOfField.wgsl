// At half the size, each texel gathers those around it whose discs of blur reach it.
#include <color>
#include <geometry>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    focus: f32,
    depth: f32,
    radius: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var geometry: texture_2d<f32>;
@group(0) @binding(3) var light: texture_2d<f32>;
@group(0) @binding(4) var blurs: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

struct Blurred {
    @location(0) light: vec4f,
    @location(1) blur: vec4f,
}

const TAPS = 40.0;

fn halfSize() -> vec2f {
    return max(floor(0.5 * u.resolution), vec2f(1.0));
}

// The largest radius of blur, in pixels.
fn largest() -> f32 {
    return 0.01 * u.radius * shorterSide(u.resolution);
}

// The radius of blur in pixels, negative in front of the focus. A depth of 0 means that there is no geometry.
fn blurAt(uv: vec2f) -> f32 {
    let depth = depthAt(geometry, uv);
    return select(0.0, largest() * clamp((depth - u.focus) / u.depth, -1.0, 1.0), depth > 0.0);
}

@fragment
fn shrink(@builtin(position) position: vec4f) -> Blurred {
    let uv = position.xy / halfSize();
    return Blurred(pixelToLinear(textureSampleLevel(inputTex, linearSampler, uv, 0.0)), vec4f(blurAt(uv)));
}

// A tap that does not reach counts as the mean so far, so that a small disc is as bright as a large one.
// The blur that comes out is how far nearer things have spread over the texel.
@fragment
fn gather(@builtin(position) position: vec4f) -> Blurred {
    let own = textureLoad(blurs, vec2i(position.xy), 0).r;
    var sum = textureLoad(light, vec2i(position.xy), 0);
    var veil = 0.0;
    var spoke = vec2f(1.0, 0.0);
    for (var i = 1.0; i < TAPS; i += 1.0) {
        // Taps crowd towards the centre, for the sake of small discs, and each is read as wide as its gap.
        let away = largest() * pow(i / TAPS, 0.7);
        let gap = 1.0 + away * sqrt(4.4 / i);
        let place = clamp(position.xy + 0.5 * away * spoke, vec2f(0.5), halfSize() - 0.5);
        let other = textureLoad(blurs, vec2i(place), 0).r;
        // What lies behind cannot spread over something sharper.
        let reach = select(abs(other), min(abs(other), abs(own)), other > own);
        let share = saturate((reach - away) / (0.5 * gap) + 0.5);
        sum += mix(sum / i, textureSampleLevel(light, linearSampler, place / halfSize(), log2(0.4 * gap)), share);
        veil = max(veil, share * reach);
        spoke = rotate(spoke, 2.3999632);
    }
    return Blurred(sum / TAPS, vec4f(veil));
}

@fragment
fn merge(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / u.resolution;
    let blur = max(abs(blurAt(uv)), textureSampleLevel(blurs, linearSampler, uv, 0.0).r);
    let sharp = pixelToLinear(textureLoad(inputTex, vec2i(position.xy), 0));
    return linearToPixel(mix(sharp, textureSampleLevel(light, linearSampler, uv, 0.0), smoothstep(0.5, 2.0, blur)));
}

// The formulas of W3C Compositing and Blending Level 1. They act on straight colour.
#include <color>

struct Uniforms {
    resolution: vec2f,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var texSampler: sampler;

const WHITE = vec3f(1.0);
const TINY = vec3f(1e-9);

fn screen(base: vec3f, layer: vec3f) -> vec3f {
    return base + layer - base * layer;
}

fn dodge(base: vec3f, layer: vec3f) -> vec3f {
    return min(base / max(WHITE - layer, TINY), WHITE);
}

fn hardLight(base: vec3f, layer: vec3f) -> vec3f {
    return select(screen(base, 2.0 * layer - 1.0), 2.0 * base * layer, layer <= vec3f(0.5));
}

fn softLight(base: vec3f, layer: vec3f) -> vec3f {
    let lightest = select(sqrt(base), ((16.0 * base - 12.0) * base + 4.0) * base, base <= vec3f(0.25));
    let reach = select(lightest - base, base * (1.0 - base), layer <= vec3f(0.5));
    return base + (2.0 * layer - 1.0) * reach;
}

// The standard has weights of its own, which are not those of luma.
fn luminosity(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.3, 0.59, 0.11));
}

// Moves rgb to a luminosity, giving up as much saturation as it takes to stay in gamut.
fn withLuminosity(rgb: vec3f, level: f32) -> vec3f {
    let chroma = rgb - luminosity(rgb);
    let roomBelow = level / max(-minChannel(chroma), 1e-9);
    let roomAbove = (1.0 - level) / max(maxChannel(chroma), 1e-9);
    return level + chroma * saturate(min(roomBelow, roomAbove));
}

fn saturation(rgb: vec3f) -> f32 {
    return maxChannel(rgb) - minChannel(rgb);
}

fn withSaturation(rgb: vec3f, level: f32) -> vec3f {
    return (rgb - minChannel(rgb)) * level / max(saturation(rgb), 1e-6);
}

// The cases follow the choices of the mode parameter.
fn blended(base: vec3f, layer: vec3f) -> vec3f {
    switch MODE {
        case 1: { return min(base, layer); }
        case 2: { return base * layer; }
        case 3: { return WHITE - dodge(WHITE - base, WHITE - layer); }
        case 4: { return max(base, layer); }
        case 5: { return screen(base, layer); }
        case 6: { return dodge(base, layer); }
        case 7: { return min(base + layer, WHITE); }
        case 8: { return hardLight(layer, base); }
        case 9: { return softLight(base, layer); }
        case 10: { return hardLight(base, layer); }
        case 11: { return abs(base - layer); }
        case 12: { return base + layer - 2.0 * base * layer; }
        case 13: { return withLuminosity(withSaturation(layer, saturation(base)), luminosity(base)); }
        case 14: { return withLuminosity(withSaturation(base, saturation(layer)), luminosity(base)); }
        case 15: { return withLuminosity(layer, luminosity(base)); }
        case 16: { return withLuminosity(base, luminosity(layer)); }
        default: { return layer; }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let base = textureLoad(inputTex, vec2i(position.xy), 0);
    let whole = textureSampleLevel(tex, texSampler, position.xy / u.resolution, 0.0);
    let layer = whole * u.opacity;
    let overlap = premultiply(blended(straightColor(base), straightColor(whole)), base.a * layer.a);
    return base * (1.0 - layer.a) + layer * (1.0 - base.a) + overlap;
}

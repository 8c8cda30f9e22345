// A filter of ordinary size: it finds edges, tints them and lays them over a posterised input.
struct Uniforms {
    resolution: vec2f,
    time: f32,
    amount: f32,
    ink: vec3f,
    levels: i32,
    blend: i32,
    _pad: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;

const TAU = 6.283185307179586;
const ACROSS = array(-1.0, 0, 1, -2, 0, 2, -1, 0, 1);

fn brightness(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.2126, 0.7152, 0.0722));
}

fn scramble(seed: vec2u) -> f32 {
    var h = (seed.x * 0x27d4eb2du) ^ (seed.y * 0x165667b1u);
    h ^= h >> 15;
    h *= 0x85ebca6bu;
    return f32(h >> 8) / 16777216;
}

fn slope(uv: vec2f) -> vec2f {
    var sum = vec2f();
    for (var row = 0; row < 3; row++) {
        for (var column = 0; column < 3; column++) {
            let offset = vec2f(vec2(column, row) - 1) / u.resolution;
            let value = brightness(textureSampleLevel(inputTex, inputSampler, uv + offset, 0).rgb);
            sum += value * vec2f(ACROSS[row * 3 + column], ACROSS[column * 3 + row]);
        }
    }
    return sum;
}

fn posterise(rgb: vec3f, grain: f32) -> vec3f {
    let steps = f32(max(u.levels, 2) - 1);
    return floor(rgb * steps + grain) / steps;
}

fn combine(below: vec3f, above: vec3f) -> vec3f {
    switch u.blend {
        case 1: { return below * above; }
        case 2: { return 1 - (1 - below) * (1 - above); }
        case 3, 4: { return abs(below - above); }
        default: { return above; }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / u.resolution;
    let source = textureSample(inputTex, inputSampler, uv);
    if source.a <= 0 {
        return vec4f();
    }
    let gradient = slope(uv);
    let pulse = 0.75 + 0.25 * sin(TAU * u.time + atan2(gradient.y, gradient.x));
    let edge = smoothstep(0.1, 0.6, length(gradient) * u.amount * pulse);
    let flat = posterise(source.rgb / source.a, scramble(vec2u(position.xy)));
    return vec4f(mix(flat, combine(flat, u.ink), edge) * source.a, source.a);
}

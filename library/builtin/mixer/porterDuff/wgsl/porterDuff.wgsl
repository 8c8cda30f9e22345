struct Uniforms {
    resolution: vec2f,
    mode: i32,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var texSampler: sampler;

// For each choice of the mode parameter, the factor of the source is x + y * the destination's alpha,
// and the factor of the destination is z + w * the source's alpha.
const FACTORS = array(
    vec4f(1.0, 0.0, 1.0, -1.0),
    vec4f(1.0, -1.0, 1.0, 0.0),
    vec4f(0.0, 1.0, 0.0, 0.0),
    vec4f(0.0, 0.0, 0.0, 1.0),
    vec4f(1.0, -1.0, 0.0, 0.0),
    vec4f(0.0, 0.0, 1.0, -1.0),
    vec4f(0.0, 1.0, 1.0, -1.0),
    vec4f(1.0, -1.0, 0.0, 1.0),
    vec4f(1.0, -1.0, 1.0, -1.0),
    vec4f(1.0, 0.0, 1.0, 0.0),
    vec4f(1.0, 0.0, 0.0, 0.0),
    vec4f(0.0, 0.0, 1.0, 0.0),
    vec4f(0.0, 0.0, 0.0, 0.0),
);

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let destination = textureLoad(inputTex, vec2i(position.xy), 0);
    let source = u.opacity * textureSampleLevel(tex, texSampler, position.xy / u.resolution, 0.0);
    let f = FACTORS[clamp(u.mode, 0, 12)];
    let sum = source * (f.x + f.y * destination.a) + destination * (f.z + f.w * source.a);
    // Only what was already brighter than white may stay so.
    return min(sum, max(vec4f(1.0), max(source, destination)));
}

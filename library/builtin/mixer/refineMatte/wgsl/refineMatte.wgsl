// Near the edge, a pixel of the footage is taken to be a mix of two colours: the mean of what is surely the subject
// nearby, and the mean of what is surely the background. Its place between the two is its opacity.
#include <regrade>

struct Uniforms {
    hasFootage: i32,
    fit: f32,
    decontaminate: f32,
    choke: f32,
    contrast: f32,
    showMatte: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var tex: texture_2d<f32>;
@group(0) @binding(3) var soft: texture_2d<f32>;
@group(0) @binding(4) var front: texture_2d<f32>;
@group(0) @binding(5) var back: texture_2d<f32>;
@group(0) @binding(6) var fitted: texture_2d<f32>;

fn footageAt(at: vec2i) -> vec3f {
    return fullColor(select(textureLoad(inputTex, at, 0), textureLoad(tex, at, 0), u.hasFootage != 0));
}

// Whether a pixel is further inside than the radius, from the blurred opacity.
fn depthInside(blurred: f32) -> f32 {
    return smoothstep(0.95, 0.995, blurred);
}

// A pixel's colour, weighted by how surely it lies on one side. Pixels near the edge count a little, because a thin
// part has no others.
fn weighted(at: vec2i, opacity: f32, blurred: f32) -> vec4f {
    let weight = pow(saturate(opacity), 4.0) * (depthInside(blurred) + 0.02 * blurred * blurred);
    return weight * vec4f(footageAt(at), 1.0);
}

@fragment
fn sureFront(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    return weighted(at, textureLoad(inputTex, at, 0).a, textureLoad(soft, at, 0).a);
}

@fragment
fn sureBack(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    return weighted(at, 1.0 - textureLoad(inputTex, at, 0).a, 1.0 - textureLoad(soft, at, 0).a);
}

// The colour of a blurred, weighted picture, or another where that has too little weight to tell.
fn meanOr(sum: vec4f, otherwise: vec3f) -> vec3f {
    return (sum.rgb + 1e-4 * otherwise) / (sum.a + 1e-4);
}

@fragment
fn fitEdge(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    let pixel = textureLoad(inputTex, at, 0);
    let seen = footageAt(at);
    let subject = meanOr(textureLoad(front, at, 0), seen);
    if u.hasFootage == 0 {
        return withFullColor(pixel, mix(seen, subject, u.decontaminate * smoothstep(0.0, 0.25, 1.0 - pixel.a)));
    }
    let ground = meanOr(textureLoad(back, at, 0), seen);
    let span = subject - ground;
    let share = dot(seen - ground, span) / max(dot(span, span), 1e-6);
    // A pixel that is far from every mix of the two is some other colour of the subject, or of the background.
    let misfit = distance(seen, mix(ground, subject, saturate(share))) / max(length(span), 1e-3);
    let blurred = textureLoad(soft, at, 0).a;
    let nearEdge = 1.0 - depthInside(max(blurred, 1.0 - blurred));
    let trust = nearEdge * smoothstep(0.04, 0.15, length(span)) * (1.0 - smoothstep(0.2, 0.5, misfit));
    // The margins keep grain from making either side partly transparent.
    let alpha = mix(saturate(pixel.a), saturate((share - 0.04) / 0.9), u.fit * trust);

    // What the mix does not explain belongs to the subject as far as the subject covers the pixel.
    let clean = subject + alpha * (seen - mix(ground, subject, alpha));
    // Where the input is opaque it keeps its own colour, which may have been graded or despilled.
    let own = mix(seen, fullColor(pixel), saturate(pixel.a));
    let rgb = mix(own, clean, u.decontaminate * smoothstep(0.0, 0.1, 1.0 - alpha));
    return premultiply(clamp(rgb, vec3f(0.0), vec3f(max(maxChannel(own), 1.0))), alpha);
}

@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let sharp = textureLoad(fitted, vec2i(position.xy), 0);
    let feathered = textureLoad(soft, vec2i(position.xy), 0);
    let ends = 0.95 * vec2f(max(u.choke, 0.0), max(-u.choke, 0.0));
    let choked = saturate((feathered.a - ends.x) / (1.0 - ends.x - ends.y));
    let alpha = saturate(0.5 + (choked - 0.5) / (1.0 - 0.95 * u.contrast));
    if u.showMatte != 0 {
        return vec4f(vec3f(alpha), 1.0);
    }
    // Only the opacity is feathered. The blurred colour fills in where the sharp picture has none.
    return premultiply(fullColor(sharp + feathered * saturate(1.0 - sharp.a)), alpha);
}

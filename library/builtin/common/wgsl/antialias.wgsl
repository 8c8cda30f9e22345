// Follows each stair step to its ends, and blends the two sides by how much of each pixel they cover.
#include <color>

@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var linearSampler: sampler;

// How many pixels a step is followed to either side.
const LONGEST_RUN = 16.0;

fn pixelAt(position: vec2f) -> vec4f {
    return textureSampleLevel(inputTex, linearSampler, position / vec2f(textureDimensions(inputTex)), 0.0);
}

fn texel(position: vec2f) -> vec4f {
    return textureLoad(inputTex, vec2i(clamp(position, vec2f(0.0), vec2f(textureDimensions(inputTex)) - 1.0)), 0);
}

fn contrast(a: vec4f, b: vec4f) -> f32 {
    return max(maxChannel(abs(a.rgb - b.rgb)), abs(a.a - b.a));
}

// Follows the border between two colours. x is the distance to where it ends. y is 0.5 if the far colour
// takes over there, which is how far into this row the true edge has come; -0.5 if the near one does; else 0.
fn follow(border: vec2f, along: vec2f, near: vec4f, far: vec4f, limit: f32) -> vec2f {
    let rise = far - near;
    for (var run = 1.0; run <= limit; run += 1.0) {
        let lean = dot(pixelAt(border + run * along) - near, rise) / dot(rise, rise) - 0.5;
        if abs(lean) > 0.25 {
            return vec2f(run - 0.5, 0.5 * sign(lean));
        }
    }
    return vec2f(LONGEST_RUN, 0.0);
}

// The pixel at p, blended across any step of more than that contrast. specks is how far a lone pixel is blended away.
fn antialiased(p: vec2f, threshold: f32, specks: f32, amount: f32) -> vec4f {
    let pixel = texel(p);
    let right = texel(p + vec2f(1.0, 0.0));
    let left = texel(p - vec2f(1.0, 0.0));
    let up = texel(p + vec2f(0.0, 1.0));
    let down = texel(p - vec2f(0.0, 1.0));
    let contrasts = vec4f(contrast(pixel, right), contrast(pixel, up), contrast(pixel, left), contrast(pixel, down));

    // Sobel's slopes tell a level edge from an upright one, even at the corner of a step.
    let rising = texel(p + 1.0) - texel(p - 1.0);
    let falling = texel(p + vec2f(1.0, -1.0)) - texel(p - vec2f(1.0, -1.0));
    let strongest = max(contrasts.xy, contrasts.zw);
    let level = length(2.0 * (up - down) + rising - falling) + 4.0 * strongest.y >= length(2.0 * (right - left) + rising + falling) + 4.0 * strongest.x;
    let forward = select(contrasts.x >= contrasts.z, contrasts.y >= contrasts.w, level);
    let outward = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), level) * select(-1.0, 1.0, forward);
    let far = select(select(left, right, forward), select(down, up, forward), level);
    let isEdge = contrast(pixel, far) > threshold;

    // The true edge runs straight from one end of the step to the other. A bump that turns the same way at
    // both ends is two such lines, which meet at its middle.
    let limit = select(0.0, LONGEST_RUN, isEdge);
    let a = follow(p + 0.5 * outward, outward.yx, pixel, far, limit);
    let b = follow(p + 0.5 * outward, -outward.yx, pixel, far, limit);
    let nearer = select(b, a, a.x < b.x);
    let covered = max(nearer.y * (1.0 - 2.0 * nearer.x / (a.x + b.x)), select(0.0, 0.125, a.x + b.x < 1.5 && a.y != b.y));

    let alone = min(min(contrasts.x, contrasts.z) + min(contrasts.y, contrasts.w), 1.0) / max(max(strongest.x, strongest.y), 1e-4);
    let share = max(covered, 0.5 * specks * saturate(alone));
    return mix(pixel, far, select(0.0, share * amount, isEdge));
}

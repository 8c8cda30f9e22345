// The passes of `streaking` in passes.js. A file that includes this one must declare the texture `source`, the sampler
// `linearSampler`, and the function `motion()`, which returns a Streak.
#include <color>
#include <streak>

@fragment
fn toLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pixelToLinear(textureLoad(source, vec2i(position.xy), 0));
}

@fragment
fn widest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.x);
}

@fragment
fn wide(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.y);
}

@fragment
fn close(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.z);
}

@fragment
fn closest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return linearToPixel(streakMean(source, linearSampler, position.xy, motion(), STREAK_GAPS.w));
}

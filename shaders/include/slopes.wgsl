// Measuring how a picture changes from place to place.
#include <channel>
#include <picture>

// The change of each channel over one pixel, to the right and upward.
struct Slopes {
    across: vec4f,
    upward: vec4f,
}

// The slopes of a picture that was blurred by sigma pixels. The four samples are linear, so at their closest they
// are Sobel's kernel. They move apart as sigma grows, so that the rounding of 16-bit floats does not show.
fn slopesAt(picture: texture_2d<f32>, linear: sampler, position: vec2f, sigma: f32) -> Slopes {
    let size = vec2f(textureDimensions(picture));
    let reach = max(0.7 * sigma, 0.5);
    let low = max(position - reach, vec2f(0.5)) / size;
    let high = min(position + reach, size - 0.5) / size;
    let rising = textureSampleLevel(picture, linear, high, 0.0) - textureSampleLevel(picture, linear, low, 0.0);
    let falling = textureSampleLevel(picture, linear, vec2f(high.x, low.y), 0.0)
        - textureSampleLevel(picture, linear, vec2f(low.x, high.y), 0.0);
    let scale = 0.5 / max((high - low) * size, vec2f(0.1));
    return Slopes((rising + falling) * scale.x, (rising - falling) * scale.y);
}

// The unit normal, with z towards the viewer, of a surface that one channel raises by up to `depth` pixels.
fn reliefNormal(slopes: Slopes, channel: i32, depth: f32) -> vec3f {
    return normalize(vec3f(-depth * vec2f(channelOf(slopes.across, channel), channelOf(slopes.upward, channel)), 1.0));
}

// The unit vector towards a light, from its angle around the picture and its elevation above it, in radians.
fn towardsLight(angle: f32, elevation: f32) -> vec3f {
    return vec3f(heading(angle) * cos(elevation), sin(elevation));
}

// Brings the second and third planes of a frame of video to its full width, as the two channels of one texture. Unless
// `steps` is 0, the results are cut to that many steps between one sample and the next.
struct Uniforms { weights: vec4f, edgeWeights: vec4f, doubles: f32, top: f32, steps: f32 }
@group(0) @binding(0) var second: texture_2d<u32>;
@group(0) @binding(1) var third: texture_2d<u32>;
@group(0) @binding(2) var<uniform> u: Uniforms;

fn samples(x: i32, y: i32) -> vec2f {
    let at = vec2i(clamp(x, 0, i32(textureDimensions(second).x) - 1), y);
    return vec2f(vec2u(textureLoad(second, at, 0).r, textureLoad(third, at, 0).r));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    if u.doubles == 0.0 {
        return vec4f(samples(at.x, at.y), 0.0, 0.0);
    }
    let nearest = at.x / 2;
    let w = select(u.weights, u.edgeWeights, at.x == 0 || at.x == 2);
    let towards = 2 * (at.x & 1) - 1;
    let sum = w.x * samples(nearest, at.y) + w.y * samples(nearest + towards, at.y)
        + w.z * samples(nearest - towards, at.y) + w.w * samples(nearest + 2 * towards, at.y);
    if u.steps != 0.0 {
        return vec4f(min(floor(sum * u.steps), vec2f((u.top + 1.0) * u.steps - 1.0)) / u.steps, 0.0, 0.0);
    }
    return vec4f(min(sum, vec2f(u.top)), 0.0, 0.0);
}

struct Uniforms {
    // The shares of the picture that is left, of the mixer's picture, and of the picture that is entered.
    shares: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var leaving: texture_2d<f32>;
@group(0) @binding(2) var mixed: texture_2d<f32>;
@group(0) @binding(3) var entering: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    return u.shares.x * textureLoad(leaving, at, 0)
        + u.shares.y * textureLoad(mixed, at, 0)
        + u.shares.z * textureLoad(entering, at, 0);
}

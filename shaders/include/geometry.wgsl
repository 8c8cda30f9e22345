// Geometry is a picture of what a 3D renderer saw: the normal in rgb, as 0.5 + 0.5 * normal in the
// scene's axes, and in alpha the distance from the eye over FARTHEST.

const FARTHEST = 10.0;
const NO_GEOMETRY = vec4f(0.5, 0.5, 1.0, 1.0);

// The texel for a surface with a unit normal, at the distance `away` from the eye.
fn geometryTexel(normal: vec3f, away: f32) -> vec4f {
    return vec4f(0.5 + 0.5 * normal, min(away / FARTHEST, 1.0));
}

// The distance from the eye at texture coordinates, whatever the size of the geometry.
fn depthAt(geometry: texture_2d<f32>, uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(geometry));
    return FARTHEST * textureLoad(geometry, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), 0).a;
}

// Fills a volume surface from an atlas of any size, interpolating between eight voxels.
@group(0) @binding(0) var source: texture_2d<f32>;

const SURFACE_SIDE = 64u;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2u(position.xy);
    let side = textureDimensions(source).x;
    let center = vec3f(vec3u(texel.x, texel.y % SURFACE_SIDE, texel.y / SURFACE_SIDE)) + 0.5;
    let place = max(center * f32(side) / f32(SURFACE_SIDE) - 0.5, vec3f(0.0));
    var sum = vec4f(0.0);
    for (var i = 0u; i < 8u; i++) {
        let corner = vec3u(i & 1u, (i >> 1u) & 1u, i >> 2u);
        let voxel = min(vec3u(place) + corner, vec3u(side - 1u));
        let weight = mix(1.0 - fract(place), fract(place), vec3f(corner));
        sum += weight.x * weight.y * weight.z * textureLoad(source, vec2u(voxel.x, voxel.y + side * voxel.z), 0);
    }
    return sum;
}

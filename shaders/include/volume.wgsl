// Volumes. A volume fills the cube from -1 to 1, as an atlas of square slices stacked along z.
//
// Red is density, and a solid's surface lies at 0.5. A plain volume shows its rgb as its hue. A painted
// one keeps the red of its colour, negated, in alpha, which leaves the density where any effect expects it.

// How much density changes over one unit of distance, near the surface of a solid.
const DENSITY_SLOPE = 2.0;

// The voxel at a position in an atlas of that width.
fn atlasToVoxel(position: vec2f, size: f32) -> vec3f {
    let slice = floor(position.y / size);
    return vec3f(floor(position.x), floor(position.y - slice * size), slice);
}

// The centre of that voxel.
fn atlasToPoint(position: vec2f, size: f32) -> vec3f {
    return (atlasToVoxel(position, size) + 0.5) * (2.0 / size) - 1.0;
}

// The number of voxels along each side.
fn volumeSide(volume: texture_2d<f32>) -> f32 {
    return f32(textureDimensions(volume).x);
}

// One voxel. Beyond the cube it is the nearest one.
fn voxelAt(volume: texture_2d<f32>, voxel: vec3f) -> vec4f {
    let size = volumeSide(volume);
    let held = clamp(voxel, vec3f(0.0), vec3f(size - 1.0));
    return textureLoad(volume, vec2i(vec2f(held.x, held.y + size * held.z)), 0);
}

// The volume at a point, interpolated between eight voxels.
fn sampleVolume(volume: texture_2d<f32>, linear: sampler, point: vec3f) -> vec4f {
    let size = volumeSide(volume);
    let place = clamp((point + 1.0) * (0.5 * size) - 0.5, vec3f(0.0), vec3f(size - 1.0));
    let slice = min(floor(place.z), size - 2.0);
    let uv = vec2f(place.x + 0.5, (place.y + 0.5) / size + slice) / size;
    let above = textureSampleLevel(volume, linear, uv + vec2f(0.0, 1.0 / size), 0.0);
    return mix(textureSampleLevel(volume, linear, uv, 0.0), above, place.z - slice);
}

// The density at a signed distance from a surface.
fn distanceToDensity(signedDistance: f32) -> f32 {
    return saturate(0.5 - DENSITY_SLOPE * signedDistance);
}

// The inverse of distanceToDensity, near the surface.
fn densityToDistance(density: f32) -> f32 {
    return (0.5 - density) / DENSITY_SLOPE;
}

// A voxel with no colour of its own.
fn plainVoxel(density: f32) -> vec4f {
    return vec4f(vec3f(density), 1.0);
}

// A voxel with a density and a colour.
fn paintedVoxel(density: f32, color: vec3f) -> vec4f {
    return vec4f(density, color.gb, -max(color.r, 1e-3));
}

// A voxel's colour. That of a grey, plain voxel is white.
fn voxelColor(voxel: vec4f) -> vec3f {
    let hue = (voxel.rgb + 1e-3) / (max(voxel.r, max(voxel.g, voxel.b)) + 1e-3);
    return saturate(select(hue, vec3f(-voxel.a, voxel.gb), voxel.a < 0.0));
}

// A voxel of the same colour with another density.
fn withDensity(voxel: vec4f, density: f32) -> vec4f {
    let grey = voxel.a >= 0.0 && all(voxel.gb == voxel.rr);
    return select(paintedVoxel(density, voxelColor(voxel)), plainVoxel(density), grey);
}

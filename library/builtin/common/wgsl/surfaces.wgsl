// Draws the meshes and the volumes of a 3D scene, with all their copies, and finds the material at each pixel.
#include <color>
#include <march>
#include "views.wgsl"

struct ObjectValues {
    object_color: vec3f,
    object_transparency: f32,
    object_glowColor: vec3f,
    object_metal: f32,
    object_roughness: f32,
    object_glow: f32,
    object_bump: f32,
    object_cutoff: f32,
    object_wrap: vec2f,
    object_tiling: vec2f,
    object_unlit: f32,
    object_faceted: f32,
    object_translucent: f32,
    object_level: f32,
    object_density: f32,
    // The row of `views` from which the pass looks.
    viewRow: i32,
}

@group(0) @binding(20) var<uniform> values: ObjectValues;
@group(0) @binding(21) var views: texture_2d<f32>;
@group(0) @binding(22) var object_positions: texture_2d<f32>;
@group(0) @binding(23) var object_normals: texture_2d<f32>;
@group(0) @binding(24) var object_colors: texture_2d<f32>;
@group(0) @binding(25) var object_indices: texture_2d<f32>;
@group(0) @binding(26) var object_copies: texture_2d<f32>;
@group(0) @binding(27) var object_colorMap: texture_2d<f32>;
@group(0) @binding(28) var object_normalMap: texture_2d<f32>;
@group(0) @binding(29) var object_roughnessMap: texture_2d<f32>;
@group(0) @binding(30) var object_glowMap: texture_2d<f32>;
@group(0) @binding(31) var object_occlusionMap: texture_2d<f32>;
@group(0) @binding(32) var object_volume: texture_2d<f32>;
@group(0) @binding(33) var mapSampler: sampler;
@group(0) @binding(34) var volumeSampler: sampler;
@group(0) @binding(35) var object_metalMap: texture_2d<f32>;

// A surface that is less opaque is drawn as a translucent one.
const OPAQUE = 0.995;

// A point of a surface. Its colours are linear.
struct Material {
    position: vec3f,
    normal: vec3f,
    color: vec3f,
    alpha: f32,
    glow: vec3f,
    metal: f32,
    roughness: f32, // below 0 for a surface that shows only its glow
    occlusion: f32, // the share of the surroundings' light that reaches it
}

fn passView() -> View {
    return viewAt(views, values.viewRow);
}

fn tintedColor(instance: Instance) -> vec3f {
    return instance.tint.rgb + (1.0 - instance.tint.a) * srgbToLinear(values.object_color);
}

// The light that a surface of some colour gives off, if it has no glow map.
fn ownGlow(color: vec3f) -> vec3f {
    return values.object_glowColor + values.object_glow * color;
}

fn plainMaterial(position: vec3f, normal: vec3f, color: vec4f, glow: vec3f) -> Material {
    if values.object_unlit != 0.0 {
        return Material(position, normal, vec3f(0.0), color.a, color.rgb * (1.0 + values.object_glow), 0.0, -1.0, 1.0);
    }
    return Material(
        position, normal, saturate(color.rgb), color.a, glow,
        values.object_metal, values.object_roughness, 1.0);
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) position: vec4f, // with u
    @location(1) normal: vec4f,   // with v
    @location(2) color: vec4f,
}

@vertex
fn meshCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) copy: u32) -> Corner {
    let instance = instanceAt(object_copies, i32(copy));
    let vertex = cornerVertex(object_indices, i32(corner));
    let position = listItem(object_positions, vertex);
    let normal = listItem(object_normals, vertex);
    let placed = placedPoint(instance, position.xyz);
    var color = vec4f(tintedColor(instance), 1.0 - values.object_translucent * values.object_transparency);
    if hasList(object_colors) {
        color *= listItem(object_colors, vertex);
    }
    let turned = direction(cofactors(instance.axes) * normal.xyz);
    return Corner(clipOf(passView(), placed), vec4f(placed, position.w), vec4f(turned, normal.w), color);
}

// Like meshCorner, for a pass that draws only depth.
@vertex
fn bareCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) copy: u32) -> @builtin(position) vec4f {
    let position = listItem(object_positions, cornerVertex(object_indices, i32(corner)));
    return clipOf(passView(), placedPoint(instanceAt(object_copies, i32(copy)), position.xyz));
}

// The normal on the side that is seen. A pixel's neighbours give the side, so a triangle's winding does not matter.
fn facingNormal(corner: Corner) -> vec3f {
    let facet = direction(cross(dpdx(corner.position.xyz), -dpdy(corner.position.xyz)));
    let facing = faceForward(facet, rayTo(passView(), corner.position.xyz), facet);
    let normal = direction(corner.normal.xyz);
    return select(faceForward(normal, -facing, normal), facing, values.object_faceted != 0.0);
}

// The mean square of how far the normal turns within a pixel.
fn normalSpread(corner: Corner) -> f32 {
    let normal = direction(corner.normal.xyz);
    let across = dpdx(normal);
    let up = dpdy(normal);
    return select(0.25 * (dot(across, across) + dot(up, up)), 0.0, values.object_faceted != 0.0);
}

// A curved surface is made as rough as its normals differ within a pixel, so that its highlights do not sparkle.
fn roughened(material: Material, spread: f32) -> Material {
    var result = material;
    if material.roughness >= 0.0 {
        let slope = material.roughness * material.roughness;
        result.roughness = min(sqrt(sqrt(slope * slope + min(2.0 * spread, 0.1))), 1.0);
    }
    return result;
}

// The material of a mesh that has no maps.
fn plainMesh(corner: Corner) -> Material {
    let color = corner.color.rgb;
    let material = plainMaterial(corner.position.xyz, facingNormal(corner), vec4f(color, 1.0), ownGlow(color));
    return roughened(material, normalSpread(corner));
}

// Texture coordinates, and how they change from one pixel to the next.
struct MapPlace { uv: vec2f, across: vec2f, up: vec2f }

fn hasMap(map: texture_2d<f32>) -> bool {
    return any(textureDimensions(map) > vec2u(1u)) || textureLoad(map, vec2i(0), 0).a > 0.0;
}

// A map's pixel, or white if the object lacks the map. A slanted surface takes up to four samples along the pixel's
// footprint, because the anisotropic filter of Mesa's CPU driver leaves lines of wrong pixels.
fn mapPixel(map: texture_2d<f32>, place: MapPlace) -> vec4f {
    if !hasMap(map) {
        return vec4f(1.0);
    }
    let size = vec2f(textureDimensions(map));
    let sides = vec2f(length(place.across * size), length(place.up * size));
    let longer = max(max(sides.x, sides.y), 1.0);
    let taps = min(round(longer / max(min(sides.x, sides.y), 1.0)), 4.0);
    let stride = select(place.up, place.across, sides.x > sides.y) / taps;
    // The sampler repeats, so the other ways to wrap keep away from the edges of the level that is read.
    let edge = min(max(vec2f(0.5), vec2f(longer / taps - 0.5)) / size, vec2f(0.5));
    var sum = vec4f(0.0);
    for (var i = 0.5; i < taps; i += 1.0) {
        let at = place.uv + (i - 0.5 * taps) * stride;
        let folded = select(at, 1.0 - abs(2.0 * fract(0.5 * at) - 1.0), values.object_wrap == vec2f(2.0));
        let uv = select(clamp(folded, edge, 1.0 - edge), at, values.object_wrap == vec2f(0.0));
        sum += textureSampleLevel(map, mapSampler, uv, log2(longer / taps));
    }
    return sum / taps;
}

// Tilts a normal by a normal map. The tangents are the gradients of u and v on the surface.
fn bumpedNormal(normal: vec3f, across: vec3f, up: vec3f, place: MapPlace) -> vec3f {
    let side = sign(dot(normal, cross(across, up)));
    let gradients = mat2x3f(side * cross(up, normal), side * cross(normal, across));
    let tangent = direction(gradients * vec2f(place.across.x, place.up.x));
    let bitangent = direction(gradients * vec2f(place.across.y, place.up.y));
    let tilt = 2.0 * mapPixel(object_normalMap, place).xyz - 1.0;
    return direction(values.object_bump * (tilt.x * tangent + tilt.y * bitangent) + max(tilt.z, 0.01) * normal);
}

// The material of a mesh with its maps. Unless the mesh is translucent, its alpha is 0 or 1.
fn mappedMesh(corner: Corner) -> Material {
    let tiling = select(values.object_tiling, vec2f(1.0), values.object_tiling == vec2f(0.0));
    let uv = tiling * vec2f(corner.position.w, corner.normal.w);
    let place = MapPlace(uv, dpdx(uv), dpdy(uv));
    let across = dpdx(corner.position.xyz);
    let up = dpdy(corner.position.xyz);
    let spread = normalSpread(corner);
    var normal = facingNormal(corner);
    if hasMap(object_normalMap) {
        normal = bumpedNormal(normal, across, up, place);
    }
    let pixel = mapPixel(object_colorMap, place);
    var color = corner.color * vec4f(srgbToLinear(pixel.rgb / coverage(pixel)), coverage(pixel));
    if values.object_translucent == 0.0 {
        color.a = step(values.object_cutoff, color.a);
    }
    var glow = ownGlow(color.rgb);
    if hasMap(object_glowMap) {
        glow = ownGlow(vec3f(1.0)) * srgbToLinear(mapPixel(object_glowMap, place).rgb);
    }
    var material = plainMaterial(corner.position.xyz, normal, color, glow);
    if material.roughness >= 0.0 {
        material.roughness *= saturate(mapPixel(object_roughnessMap, place).g);
        material.metal *= saturate(mapPixel(object_metalMap, place).b);
        material.occlusion = saturate(mapPixel(object_occlusionMap, place).r);
    }
    return roughened(material, spread);
}

struct BoxCorner {
    @builtin(position) clip: vec4f,
    @location(0) local: vec3f,
    @location(1) @interpolate(flat) outward: vec3f,
    @location(2) @interpolate(flat) copy: i32,
}

// The 36 corners of the cube that a volume fills.
@vertex
fn boxCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) copy: u32) -> BoxCorner {
    let face = corner / 6u;
    let axis = vec3f(vec3u(face % 3u) == vec3u(0u, 1u, 2u));
    let outward = select(axis, -axis, face > 2u);
    let side = 2.0 * vec2f((vec2u(0x32u, 0x2cu) >> vec2u(corner % 6u)) & vec2u(1u)) - 1.0;
    let local = outward + side.x * axis.zxy + side.y * axis.yzx;
    let placed = placedPoint(instanceAt(object_copies, i32(copy)), local);
    return BoxCorner(clipOf(passView(), placed), local, outward, i32(copy));
}

// The part of a pixel's ray that lies in a volume, in the volume's own space. Its length is 0 on the near faces.
struct VolumeRay { start: vec3f, way: vec3f, span: f32, instance: Instance }

fn volumeRay(corner: BoxCorner) -> VolumeRay {
    let view = passView();
    let instance = instanceAt(object_copies, corner.copy);
    let exit = placedPoint(instance, corner.local);
    let back = -rayTo(view, exit) * cofactors(instance.axes) / determinant(instance.axes);
    let toEye = select(distance(exit, view.eye) * length(back), 4.0, view.reach > 0.0);
    let way = -direction(back);
    let span = select(0.0, min(cubeSpan(corner.local, -way, 1.0).y, toEye), dot(way, corner.outward) > 0.0);
    return VolumeRay(corner.local - span * way, way, span, instance);
}

// The density of a volume, which falls to nothing just inside its cube, so that a solid is closed there.
fn densityAt(point: vec3f) -> f32 {
    let wall = distanceToDensity(maxChannel(abs(point)) - 0.99) - 0.5 + values.object_level;
    return min(sampleVolume(object_volume, volumeSampler, point).r, select(wall, 1e3, maxChannel(abs(point)) < 0.9));
}

fn volumeColor(instance: Instance, point: vec3f) -> vec3f {
    return tintedColor(instance) * srgbToLinear(voxelColor(sampleVolume(object_volume, volumeSampler, point)));
}

// The first point of a volume's solid on a pixel's ray. It discards the pixel if there is none.
fn solidVolume(corner: BoxCorner) -> Material {
    let ray = volumeRay(corner);
    let stride = 2.0 / volumeSide(object_volume);
    var near = 0.0;
    var far = -1.0;
    for (var along = 0.0; along < ray.span; along += stride) {
        if densityAt(ray.start + along * ray.way) > values.object_level {
            far = along;
            break;
        }
        near = along;
    }
    if far < 0.0 {
        discard;
        return Material();
    }
    for (var i = 0; i < 6; i++) {
        let middle = 0.5 * (near + far);
        let within = densityAt(ray.start + middle * ray.way) > values.object_level;
        near = select(middle, near, within);
        far = select(far, middle, within);
    }
    let point = ray.start + far * ray.way;
    var slope = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        let tip = 2.0 * vec3f(vec3i(i, i >> 1u, i + (i >> 1u)) & vec3i(1)) - 1.0;
        slope += tip * densityAt(point + 0.6 * stride * tip);
    }
    let normal = direction(cofactors(ray.instance.axes) * -slope * sign(determinant(ray.instance.axes)));
    let color = volumeColor(ray.instance, point);
    return plainMaterial(placedPoint(ray.instance, point), normal, vec4f(color, 1.0), ownGlow(color));
}

// How much light a cloud stops in a unit of its own length. It thins out towards the walls of its cube.
fn cloudDensity(point: vec3f) -> f32 {
    let wall = saturate(10.0 * (1.0 - maxChannel(abs(point))));
    let above = sampleVolume(object_volume, volumeSampler, point).r - values.object_level;
    return values.object_density * wall * saturate(6.0 * above);
}

fn depthOf(point: vec3f) -> f32 {
    let clip = clipOf(passView(), point);
    return saturate(clip.z / max(clip.w, 1e-9));
}

// A triangle that covers the target at the farthest depth.
@vertex
fn farCorner(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * f32(corner & 1u) - 1.0, 2.0 * f32(corner & 2u) - 1.0, 0.0, 1.0);
}

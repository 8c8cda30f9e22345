#include <geometry>
#include <meshes>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    angle: f32,
    tilt: f32,
    distance: f32,
    zoom: f32,
    speed: f32,
    color: vec3f,
    metal: f32,
    gloss: f32,
    lightAngle: f32,
    rimColor: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    overInput: i32,
    hasTexture: i32,
    faceted: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var triangles: texture_2d<f32>;
@group(0) @binding(3) var meshPositions: texture_2d<f32>;
@group(0) @binding(4) var meshNormals: texture_2d<f32>;
@group(0) @binding(5) var meshUVs: texture_2d<f32>;
@group(0) @binding(6) var tex: texture_2d<f32>;
@group(0) @binding(7) var linearSampler: sampler;

struct Seen {
    @location(0) color: vec4f,
    @location(1) geometry: vec4f,
}

// A triangle as the eye sees it.
struct Face {
    // A ray times this gives the weight of each corner where the ray meets it, up to a factor.
    weights: mat3x3f,
    // From the eye to its corners.
    corners: mat3x3f,
    normals: mat3x3f,
    uvs: mat3x2f,
    // Its own normal, on the side of the eye.
    front: vec3f,
}

fn atCorners(values: texture_2d<f32>, texels: array<vec2i, 3>) -> mat3x3f {
    return mat3x3f(textureLoad(values, texels[0], 0).xyz, textureLoad(values, texels[1], 0).xyz, textureLoad(values, texels[2], 0).xyz);
}

fn faceOf(triangle: u32, eye: vec3f) -> Face {
    let first = 3u * triangle;
    let texels = array(numberedTexel(meshPositions, first), numberedTexel(meshPositions, first + 1u), numberedTexel(meshPositions, first + 2u));
    let p = atCorners(meshPositions, texels);
    var face: Face;
    face.corners = p - mat3x3f(eye, eye, eye);
    // Sides are taken from the positions themselves, which keeps the digits of a small triangle.
    face.weights = mat3x3f(cross(face.corners[1], p[2] - p[1]), cross(face.corners[2], p[0] - p[2]), cross(face.corners[0], p[1] - p[0]));
    let plane = cross(1e4 * (p[1] - p[0]), 1e4 * (p[2] - p[0]));
    let side = select(1.0, -1.0, dot(plane, face.corners[0]) < 0.0);
    face.weights *= side;
    face.front = -side * plane;
    face.normals = mat3x3f(face.front, face.front, face.front);
    if u.faceted == 0 {
        face.normals = atCorners(meshNormals, texels);
    }
    if u.hasTexture != 0 {
        let uvs = atCorners(meshUVs, texels);
        face.uvs = mat3x2f(uvs[0].xy, uvs[1].xy, uvs[2].xy);
    }
    return face;
}

// Sums over the places of a pixel that the mesh covers.
struct Cover {
    places: f32,
    normal: vec3f,
    away: f32,
    // What the texture takes from white.
    ink: vec3f,
}

// The four places of a pixel, from its centre.
const ACROSS = vec4f(-0.25, 0.25, -0.25, 0.25);
const UP = vec4f(-0.25, -0.25, 0.25, 0.25);

fn triangleAt(position: vec2f, i: i32) -> f32 {
    let place = position + vec2f(ACROSS[i], UP[i]);
    return textureLoad(triangles, vec2i(place * (vec2f(textureDimensions(triangles)) / u.resolution)), 0).r;
}

fn weightsAt(face: Face, place: vec2f, camera: Camera) -> vec3f {
    let raw = max(camera.axes * vec3f(pixelToPoint(place, u.resolution), -camera.focalLength) * face.weights, vec3f(1e-20));
    return raw / (raw.x + raw.y + raw.z);
}

fn inkOf(face: Face, position: vec2f, covered: vec4f, camera: Camera) -> vec3f {
    var ink = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        let uv = face.uvs * weightsAt(face, position + vec2f(ACROSS[i], UP[i]), camera);
        let pixel = textureSampleLevel(tex, linearSampler, uv, 0.0);
        ink += covered[i] * (pixel.a - pixel.rgb);
    }
    return ink;
}

// Each triangle in a pixel is worked out once, in the middle of the places that it covers.
fn coverOf(position: vec2f, camera: Camera) -> Cover {
    var cover: Cover;
    var left = vec4f(triangleAt(position, 0), triangleAt(position, 1), triangleAt(position, 2), triangleAt(position, 3));
    while any(left > vec4f(0.0)) {
        let triangle = max(max(left.x, left.y), max(left.z, left.w));
        let covered = step(vec4f(triangle), left);
        let places = dot(covered, covered);
        let face = faceOf(u32(triangle) - 1u, camera.eye);
        let weights = weightsAt(face, position + vec2f(dot(covered, ACROSS), dot(covered, UP)) / places, camera);
        let normal = face.normals * weights;
        cover.places += places;
        cover.normal += places * normalize(faceForward(normal, -face.front, normal) + 1e-9);
        cover.away += places * length(face.corners * weights);
        if u.hasTexture != 0 {
            cover.ink += inkOf(face, position, covered, camera);
        }
        left -= covered * triangle;
    }
    return cover;
}

@fragment
fn main(@builtin(position) position: vec4f) -> Seen {
    let point = pixelToPoint(position.xy, u.resolution);
    var behind = backdrop(point, u.groundColor, u.groundOpacity);
    if u.overInput != 0 {
        behind += (1.0 - behind.a) * textureLoad(inputTex, vec2i(position.xy), 0);
    }
    let camera = orbitCamera(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
    let cover = coverOf(position.xy, camera);
    if cover.places == 0.0 {
        return Seen(behind, NO_GEOMETRY);
    }
    let normal = normalize(cover.normal + 1e-6);
    let surface = Surface(u.color * saturate(1.0 - cover.ink / cover.places), u.metal, u.gloss, 1.0, 1.0);
    let color = shadeSurface(surface, normal * camera.axes, cameraRay(camera, point) * camera.axes, lampDirection(u.lightAngle), u.rimColor);
    return Seen(mix(behind, vec4f(color, 1.0), 0.25 * cover.places), geometryTexel(normal, cover.away / cover.places));
}

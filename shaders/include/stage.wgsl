// The camera, lamps and backdrop that the 3D renderers share. The scene lies about the origin, with y upward.
#include <color>
#include <picture>

// The distance from the eye to the picture at a zoom of 1, in picture space.
const FOCAL_LENGTH = 1.45;

struct Camera {
    eye: vec3f,
    // Right, up and backward.
    axes: mat3x3f,
    focalLength: f32,
}

// Right, up and backward, as seen from an angle round the y axis and a tilt above the level, in degrees.
fn orbitAxes(angle: f32, tilt: f32) -> mat3x3f {
    let around = heading(radians(angle));
    let above = heading(radians(tilt));
    let right = vec3f(around.x, 0.0, -around.y);
    let backward = vec3f(around.y * above.x, above.y, around.x * above.x);
    return mat3x3f(right, cross(backward, right), backward);
}

// A camera that looks at the origin from the distance `away`. The angles are those of orbitAxes.
fn orbitCamera(angle: f32, tilt: f32, away: f32, zoom: f32) -> Camera {
    let axes = orbitAxes(angle, tilt);
    return Camera(away * axes[2], axes, FOCAL_LENGTH * zoom);
}

// The direction in which the camera sees a point of picture space.
fn cameraRay(camera: Camera, point: vec2f) -> vec3f {
    return camera.axes * normalize(vec3f(point, -camera.focalLength));
}

// The direction of the main lamp in the camera's axes, for an angle in degrees round the picture.
fn lampDirection(angle: f32) -> vec3f {
    return vec3f(0.866 * heading(radians(angle)), 0.5);
}

struct Surface {
    color: vec3f, // encoded
    metal: f32,
    gloss: f32,
    // How much of the main lamp, and of the light from all around, reaches it.
    lit: f32,
    open: f32,
}

// The light that a mirror sees in a direction: a sky, a dark floor, and two soft lamps.
fn surroundings(direction: vec3f, lamp: vec3f, rim: vec3f, gloss: f32, lit: f32) -> vec3f {
    let blur = mix(0.9, 0.04, gloss);
    let sky = smoothstep(-blur, blur, direction.y + 0.15) * (0.55 - 0.3 * direction.y);
    let main = smoothstep(0.9 - blur, 0.9 + 0.2 * blur, dot(direction, lamp)) * mix(1.2, 7.0, gloss * gloss);
    let back = smoothstep(0.6 - blur, 0.9, dot(direction, vec3f(-lamp.xy, -0.6)));
    return 0.03 + sky * vec3f(0.75, 0.85, 1.0) + lit * main * vec3f(1.0, 0.95, 0.86) + 2.5 * back * rim;
}

// Linear light as an encoded colour, with a shoulder in place of clipping.
fn developed(light: vec3f) -> vec3f {
    return linearToSrgb(1.0 - exp(-max(light, vec3f(0.0))));
}

// The encoded colour of a surface. The normal and the ray are in the camera's axes, so the lamps travel with it.
fn shadeSurface(surface: Surface, normal: vec3f, ray: vec3f, lamp: vec3f, rimColor: vec3f) -> vec3f {
    let albedo = srgbToLinear(surface.color);
    let rim = srgbToLinear(rimColor);
    let direct = 2.1 * surface.lit * saturate(dot(normal, lamp)) * vec3f(1.0, 0.95, 0.86);
    let around = (0.2 + 0.13 * normal.y) * vec3f(0.75, 0.85, 1.0)
        + 1.3 * rim * saturate(dot(normal, vec3f(-lamp.xy, -0.15)));
    let grazing = 1.0 - saturate(-dot(normal, ray));
    let reflectance = mix(
        mix(vec3f(0.06 * surface.gloss), albedo, surface.metal),
        vec3f(1.0),
        surface.gloss * grazing * grazing * grazing * grazing);
    let mirrored = surroundings(reflect(ray, normal), lamp, rim, surface.gloss, surface.lit);
    return developed(
        (1.0 - surface.metal) * albedo * (direct + surface.open * around) + surface.open * reflectance * mirrored);
}

// A backdrop that darkens away from the centre, at a point of picture space.
fn backdrop(point: vec2f, color: vec3f, opacity: f32) -> vec4f {
    return premultiply(color / (1.0 + 1.2 * dot(point, point)), opacity);
}

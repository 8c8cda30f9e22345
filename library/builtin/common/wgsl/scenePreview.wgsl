// The quick picture that a node gives of its 3D scene. It has the studio's light, and no shadows.
#include <tone>
#include "reflectance.wgsl"

struct Uniforms { resolution: vec2f }

@group(0) @binding(0) var<uniform> u: Uniforms;

// A dark ground with a grid of lines half a unit apart, one unit below the origin.
@fragment
fn ground(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let view = passView();
    let start = viewPoint(view, position.xy / u.resolution, NEAREST);
    let ray = rayTo(view, start);
    let along = (-1.0 - start.y) / nonZero(ray.y);
    let place = 2.0 * (start + along * ray).xz;
    let lines = saturate(1.0 - abs(fract(place + 0.5) - 0.5) / max(fwidth(place), vec2f(1e-6)));
    let shown = select(0.0, max(lines.x, lines.y) / (1.0 + 0.002 * dot(place, place) * dot(place, place)), along > 0.0);
    return vec4f(vec3f(0.11, 0.115, 0.14) + 0.12 * shown, 1.0);
}

fn previewColor(material: Material) -> vec4f {
    var light = material.glow;
    if material.roughness >= 0.0 {
        let view = passView();
        let ray = rayTo(view, material.position);
        let axes = levelAxes(view);
        let diffuse = roomLight(0, material.normal * axes, 1.0);
        let mirrored = roomLight(0, reflectedWay(material, ray) * axes, material.roughness);
        let key = 0.7 * lampReflection(material, ray, axes * vec3f(-0.5, 0.75, 0.43), 0.2);
        light = toneCurve(light + key + ambientReflection(material, ray, diffuse, mirrored), CURVE_SOFT);
    }
    return premultiply(linearToSrgb(saturate(light)), material.alpha);
}

@fragment
fn mapped(corner: Corner) -> @location(0) vec4f {
    let material = mappedMesh(corner);
    if material.alpha < 0.02 {
        discard;
    }
    return previewColor(material);
}

struct Marched {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn volume(corner: BoxCorner) -> Marched {
    let material = solidVolume(corner);
    return Marched(previewColor(material), depthOf(material.position));
}

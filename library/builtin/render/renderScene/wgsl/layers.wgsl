// Draws and lights the translucent surfaces and the clouds that lie in front of the opaque scene.
#include "lighting.wgsl"

const MANY_SHADOWS = 1;

// Translucent surfaces are summed in any order, with weights that favour the nearer.
struct Layer {
    @location(0) sum: vec4f,
    @location(1) absorbed: vec4f,
}

fn layerOf(view: View, point: vec3f, color: vec3f, alpha: f32) -> Layer {
    let low = textureLoad(bounds, vec2i(0, 0), 0).xyz;
    let high = textureLoad(bounds, vec2i(1, 0), 0).xyz;
    let nearness = dot(point - 0.5 * (low + high), view.axes[2]) / (distance(low, high) + 1e-6);
    let weight = alpha * exp2(12.0 * clamp(nearness, -0.5, 0.5));
    return Layer(weight * vec4f(color, 1.0), vec4f(-log(1.0 - min(alpha, 0.999))));
}

@fragment
fn noLayers() -> Layer {
    return Layer();
}

@fragment
fn translucent(corner: Corner) -> Layer {
    let view = passView();
    let material = mappedMesh(corner);
    let isHidden = aheadOf(view, material.position) > seenAt(view, vec2i(corner.clip.xy)).ahead;
    if isHidden || material.alpha >= OPAQUE || material.alpha < 0.002 {
        discard;
    }
    if material.roughness < 0.0 {
        return layerOf(view, material.position, material.glow, material.alpha);
    }
    // As with glass, its body fades faster than its reflections, and it hides more at a grazing angle.
    let sheen = mix(min(6.0 * material.alpha, 1.0), material.alpha, max(material.metal, material.roughness));
    var faded = material;
    faded.color *= material.alpha / sheen;
    faded.glow *= material.alpha / sheen;
    let light = sheen * radiance(view, faded, Shares(vec4f(1.0), 0, patternAt(corner.clip.xy)));
    let mirrored = (sheen - material.alpha) * grazing(-dot(material.normal, rayTo(view, material.position)));
    let alpha = max(material.alpha + mirrored, min(maxChannel(light), sheen));
    return layerOf(view, material.position, exposed(light / alpha), alpha);
}

// A cloud ends at whatever is opaque inside it. The first light shines into it, dimmed by the cloud and by shadows.
@fragment
fn cloud(corner: BoxCorner) -> Layer {
    const STEPS = 40.0;
    let view = passView();
    let ray = volumeRay(corner);
    if ray.span <= 0.0 {
        discard;
    }
    let hiddenAt = seenAt(view, vec2i(corner.clip.xy)).ahead;
    let lamp = lampAt(lights, 0);
    let map = mapTowards(lamp, ray.instance.origin);
    let toLamp = direction(beamAt(lamp, ray.instance.origin).toLamp * cofactors(ray.instance.axes));
    let ambient = ambientLight(view, vec3f(0.0, 1.0, 0.0), 1.0);
    let stride = ray.span / STEPS;
    var light = vec3f(0.0);
    var clear = 1.0;
    var middle = vec3f(0.0);
    for (var i = (patternAt(corner.clip.xy) + 0.5) / 9.0; i < STEPS && clear > 0.01; i += 1.0) {
        let local = ray.start + i * stride * ray.way;
        let point = placedPoint(ray.instance, local);
        if aheadOf(view, point) > hiddenAt {
            break;
        }
        let stopped = clear * (1.0 - exp(-stride * cloudDensity(local)));
        if stopped > 1e-4 {
            let before = 0.1 * cloudDensity(local + 0.06 * toLamp) + 0.25 * cloudDensity(local + 0.25 * toLamp);
            let lit = f32(lamp.firstMap < 0 || blockerGap(lamp, map, point, -1) <= 0.0) * exp(-before);
            let arriving = lit * beamAt(lamp, point).color + ambient / (1.5 + before);
            light += stopped * volumeColor(ray.instance, local) * (values.object_glow + arriving);
            middle += stopped * point;
            clear -= stopped;
        }
    }
    let alpha = max(1.0 - clear, 1e-6);
    return layerOf(view, middle / alpha, exposed(light / alpha), alpha);
}

// How a material reflects light, and the built-in surroundings that it reflects. All colours are linear.
#include "surfaces.wgsl"

fn headOnReflectance(material: Material) -> vec3f {
    return mix(vec3f(0.04), material.color, material.metal);
}

fn grazing(cosine: f32) -> f32 {
    let x = 1.0 - saturate(cosine);
    return x * x * x * x * x;
}

// What a surface reflects of a lamp of unit strength: a diffuse part, and a GGX highlight. `width` is the lamp's
// angular radius, which broadens the highlight.
fn lampReflection(material: Material, ray: vec3f, toLamp: vec3f, width: f32) -> vec3f {
    let lit = saturate(dot(material.normal, toLamp));
    let seen = max(-dot(material.normal, ray), 0.02);
    let halfway = direction(toLamp - ray);
    let slope = clamp(material.roughness * material.roughness + 0.4 * width, 0.01, 1.0);
    let aligned = saturate(dot(material.normal, halfway));
    let peak = slope / (1.0 + aligned * aligned * (slope * slope - 1.0));
    let unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, slope);
    let fresnel = mix(headOnReflectance(material), vec3f(1.0), grazing(dot(halfway, toLamp)));
    return lit * ((1.0 - material.metal) * (1.0 - fresnel) * material.color + peak * peak * unmasked * fresnel);
}

// The direction from which most of a surface's reflection comes. On a rough one, that leans towards the normal.
fn reflectedWay(material: Material, ray: vec3f) -> vec3f {
    let slope = material.roughness * material.roughness;
    return direction(mix(reflect(ray, material.normal), material.normal, slope));
}

// What a surface reflects of its surroundings, given their light around its normal and around `reflectedWay`.
fn ambientReflection(material: Material, ray: vec3f, diffuse: vec3f, mirrored: vec3f) -> vec3f {
    let headOn = headOnReflectance(material);
    let fresnel = mix(headOn, max(vec3f(1.0 - material.roughness), headOn), grazing(-dot(material.normal, ray)));
    let open = material.occlusion;
    // Light that bounces in a crease keeps it from going grey, the more so the paler the surface.
    let bounced = open / (1.0 - 0.7 * material.color * (1.0 - open));
    return (1.0 - material.metal) * (1.0 - fresnel) * material.color * diffuse * bounced + fresnel * mirrored * open;
}

// A set of surroundings: a sky, a horizon, a ground, and three panels of light.
struct Room { sky: vec3f, horizon: vec3f, ground: vec3f, key: vec3f, rim: vec3f, fill: vec3f }

const ROOMS = array(
    Room(vec3f(0.42, 0.45, 0.52), vec3f(0.025, 0.028, 0.036), vec3f(0.3, 0.29, 0.32),
        vec3f(4.5, 4.3, 3.9), vec3f(3.2, 4.0, 5.4), vec3f(1.7, 1.6, 1.55)),
    Room(vec3f(0.16, 0.36, 0.95), vec3f(0.8, 0.88, 1.0), vec3f(0.3, 0.28, 0.24),
        vec3f(1.2, 1.1, 0.9), vec3f(0.6, 0.6, 0.6), vec3f(0.3, 0.3, 0.3)),
    Room(vec3f(0.1, 0.14, 0.4), vec3f(0.9, 0.36, 0.2), vec3f(0.05, 0.03, 0.04),
        vec3f(2.4, 1.2, 0.55), vec3f(10.0, 4.0, 1.3), vec3f(0.35, 0.45, 1.3)),
    Room(vec3f(0.02, 0.025, 0.07), vec3f(0.06, 0.02, 0.1), vec3f(0.01, 0.01, 0.02),
        vec3f(0.7, 0.7, 1.3), vec3f(0.6, 8.0, 11.0), vec3f(7.0, 0.4, 3.4)));

// How much of a rectangular panel a blurred mirror sees in a direction. `size` is half its angular size.
fn panel(way: vec3f, centre: vec3f, size: vec2f, blur: f32) -> f32 {
    let local = way * axesAround(normalize(centre));
    let at = 2.0 * local.xy / max(1.0 + local.z, 1e-3);
    let share = smoothstep(vec2f(-blur), vec2f(blur), at + size) - smoothstep(vec2f(-blur), vec2f(blur), at - size);
    return share.x * share.y;
}

// The light of built-in surroundings, as a surface of some roughness reflects it. At 1 that is the diffuse light.
fn roomLight(choice: i32, way: vec3f, roughness: f32) -> vec3f {
    let room = ROOMS[clamp(choice, 0, 3)];
    let blur = 0.03 + 1.6 * roughness * roughness;
    let above = mix(room.horizon, room.sky, smoothstep(-blur, 0.8 + 0.5 * blur, way.y));
    let below = mix(mix(room.ground, room.horizon, 0.9), room.ground, smoothstep(-blur, 1.0 + blur, -way.y));
    let light = mix(below, above, smoothstep(-blur, blur, way.y))
        + room.key * (0.75 + 0.4 * way.y) * panel(way, vec3f(-0.6, 0.65, 0.5), vec2f(0.42, 0.3), blur)
        + room.rim * panel(way, vec3f(0.75, 0.3, -0.6), vec2f(0.13, 0.6), blur)
        + room.fill * panel(way, vec3f(0.85, 0.1, 0.5), vec2f(0.2, 0.45), blur);
    // Mirrors need bright panels, but as diffuse light those would wash out the shadows of the lamps.
    return light * (1.0 - 0.45 * roughness * roughness);
}

// Makes the meshes of simple shapes. Each is six patches, and a patch is a square of `detail` cells a side.
#include <objects>
#include <picture>

struct Uniforms { shape: i32, detail: i32, size: f32, thickness: f32, rounding: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;

const SPHERE = 0;
const BOX = 1;
const CYLINDER = 2;
const CONE = 3;
const TORUS = 4;
const KNOT = 5;
const PLANE = 6;

fn cells() -> i32 {
    return max(u.detail, 1);
}

@fragment
fn indices(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = listIndex(position.xy);
    let side = cells();
    let cell = corner / 6;
    let within = vec2i(cell % side, cell / side % side) + ((vec2i(0x32, 0x2c) >> vec2u(u32(corner % 6))) & vec2i(1));
    return vec4f(f32((cell / (side * side) * (side + 1) + within.y) * (side + 1) + within.x));
}

// A vertex's patch, and its place in that from 0 to 1.
struct Site { part: i32, at: vec2f }

fn siteOf(position: vec2f) -> Site {
    let vertex = listIndex(position);
    let side = cells() + 1;
    return Site(vertex / (side * side), vec2f(vec2i(vertex % side, vertex / side % side)) / f32(cells()));
}

// A site's place on one sheet that the patches tile in so many columns.
fn sheetPlace(site: Site, columns: i32) -> vec2f {
    return (vec2f(vec2i(site.part % columns, site.part / columns)) + site.at) / vec2f(vec2i(columns, 6 / columns));
}

// The direction round y for a u. The seam is at the back.
fn around(turn: f32) -> vec3f {
    let way = heading(TAU * (turn - 0.5));
    return vec3f(way.y, 0.0, way.x);
}

const UP = vec3f(0.0, 1.0, 0.0);

// Half of the cells of a face lie in its rounded edges.
fn boxVertex(site: Site) -> MeshVertex {
    let outward = select(around(0.25 * f32(site.part)), UP * (9.0 - 2.0 * f32(site.part)), site.part > 3);
    let edge = f32(cells() / 4) / f32(cells()) * 2.0;
    let radius = select(0.0, u.rounding, edge > 0.0);
    let at = 2.0 * site.at - 1.0;
    let flat = select(1.0, 1.0 - edge, radius > 0.0);
    let level = clamp(at / flat, vec2f(-1.0), vec2f(1.0));
    let slope = tan(0.125 * TAU * (at - flat * level) / max(edge, 1e-6));
    let axes = axesAround(round(outward));
    let normal = axes * normalize(vec3f(slope, 1.0));
    let position = (1.0 - radius) * (axes * vec3f(level, 1.0)) + radius * normal;
    return meshVertex(0.7 * position, normal, 0.5 + 0.5 * (position * axes).xy);
}

// A cylinder or a cone, with rounded rims. Its three rows of patches are the bottom, the side and the top.
fn latheVertex(site: Site, top: f32) -> MeshVertex {
    let uv = sheetPlace(site, 2);
    let row = site.part / 2;
    let bottom = 1.4 * u.thickness;
    let flatCells = f32((cells() + 1) / 2);
    let radius = select(0.0, u.rounding * min(bottom, 0.8) * mix(0.5, 1.0, top), cells() > 1);
    // The centres of the two rims, as a distance from the axis and a height.
    let low = vec2f(bottom - radius, radius - 0.8);
    let high = vec2f(top * low.x, -low.y);
    let sideAngle = atan2(low.x - high.x, high.y - low.y + 1e-6);
    var centre = mix(low, high, site.at.y);
    var angle = sideAngle;
    if row != 1 {
        let outward = select(site.at.y, 1.0 - site.at.y, row == 2);
        let flat = select(1.0, flatCells / f32(cells()), radius > 0.0);
        centre = select(low, high, row == 2) * vec2f(min(outward / flat, 1.0), 1.0);
        angle = mix(0.25 * TAU * f32(row - 1), sideAngle, saturate((outward - flat) / max(1.0 - flat, 1e-3)));
    }
    let profile = centre + radius * heading(angle);
    let way = around(uv.x);
    let normal = cos(angle) * way + sin(angle) * UP;
    return meshVertex(profile.x * way + profile.y * UP, normal, vec2f(uv.x, 0.5 + profile.y / 1.6));
}

// The middle of the tube of a trefoil knot.
fn knotPoint(turn: f32) -> vec3f {
    let once = heading(TAU * turn);
    let twice = heading(2.0 * TAU * turn);
    return 0.28 * vec3f(2.0 * twice.y - once.y, 2.0 * twice.x + once.x, 1.25 * sin(3.0 * TAU * turn));
}

fn knotVertex(site: Site) -> MeshVertex {
    let uv = sheetPlace(site, 6);
    let onward = normalize(knotPoint(uv.x + 1e-3) - knotPoint(uv.x - 1e-3));
    let side = normalize(cross(onward, vec3f(0.0, 0.0, 1.0)));
    let normal = mat2x3f(side, cross(onward, side)) * heading(TAU * uv.y);
    return meshVertex(knotPoint(uv.x) + 0.38 * u.thickness * normal, normal, uv);
}

fn shapeVertex(site: Site) -> MeshVertex {
    let uv = sheetPlace(site, 3);
    switch u.shape {
        case BOX: { return boxVertex(site); }
        case CYLINDER: { return latheVertex(site, 1.0); }
        case CONE: { return latheVertex(site, 0.0); }
        case KNOT: { return knotVertex(site); }
        case PLANE: { return meshVertex(vec3f(2.0 * uv.x - 1.0, 0.0, 1.0 - 2.0 * uv.y), UP, uv); }
        case TORUS: {
            let normal = mat2x3f(around(uv.x), UP) * heading(TAU * (uv.y - 0.5));
            return meshVertex(mix(around(uv.x), normal, 0.5 * u.thickness), normal, uv);
        }
        default: {
            let normal = mat2x3f(around(uv.x), UP) * heading(0.5 * TAU * (uv.y - 0.5));
            return meshVertex(0.9 * normal, normal, uv);
        }
    }
}

@fragment
fn shape(@builtin(position) position: vec4f) -> MeshVertex {
    let vertex = shapeVertex(siteOf(position.xy));
    return MeshVertex(vertex.position * vec4f(vec3f(u.size), 1.0), vertex.normal);
}

// An upright plane with the shape of the input, whose height is twice the size.
@fragment
fn screen(@builtin(position) position: vec4f) -> MeshVertex {
    let uv = sheetPlace(siteOf(position.xy), 3);
    let pixels = vec2f(textureDimensions(inputTex));
    return meshVertex(vec3f((2.0 * uv - 1.0) * u.size * pixels / pixels.y, 0.0), vec3f(0.0, 0.0, 1.0), uv);
}

#include <escape>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    zoom: f32,
    viewX: f32,
    viewY: f32,
    angle: f32,
    iterations: i32,
    spread: f32,
    shift: f32,
    relief: f32,
    darkColor: vec3f,
    risingColor: vec3f,
    lightColor: vec3f,
    fallingColor: vec3f,
    innerColor: vec3f,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

// Most of the set lies in its main cardioid and its largest bulb, whose points would use up every iteration.
fn isPlainlyInside(c: vec2f) -> bool {
    let fromCusp = c - vec2f(0.25, 0.0);
    let squared = dot(fromCusp, fromCusp);
    return squared * (squared + fromCusp.x) < 0.25 * c.y * c.y || distance(c, vec2f(-1.0, 0.0)) < 0.25;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let view = 2.5 * exp2(-u.zoom) * heading(-radians(u.angle));
    let point = vec2f(u.viewX, u.viewY) + complexProduct(pixelToPoint(position.xy, u.resolution), view);
    let escape = followOrbit(point, point, 1.0, select(u.iterations, 0, isPlainlyInside(point)));
    let tone = u.spread * escapeTone(escape) + u.shift + u.speed * u.time;
    let color = colorRound(tone, u.darkColor, u.risingColor, u.lightColor, u.fallingColor);
    return shadeEscape(escape, color, u.innerColor, u.relief, view, u.resolution);
}

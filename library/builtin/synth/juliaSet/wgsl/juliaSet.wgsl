#include <escape>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    real: f32,
    imaginary: f32,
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
    orbit: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let view = 2.5 * exp2(-u.zoom) * heading(-radians(u.angle));
    let point = vec2f(u.viewX, u.viewY) + complexProduct(pixelToPoint(position.xy, u.resolution), view);
    let c = vec2f(u.real, u.imaginary) + u.orbit * heading(TAU * u.speed * u.time);
    let escape = followOrbit(point, c, 0.0, u.iterations);
    let color = colorRound(u.spread * escapeTone(escape) + u.shift, u.darkColor, u.risingColor, u.lightColor, u.fallingColor);
    return shadeEscape(escape, color, u.innerColor, u.relief, view, u.resolution);
}

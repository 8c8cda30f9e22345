struct Uniforms { historyCount: i32, decay: f32, mode: i32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var past1: texture_2d<f32>;
@group(0) @binding(3) var past2: texture_2d<f32>;
@group(0) @binding(4) var past3: texture_2d<f32>;
@group(0) @binding(5) var past4: texture_2d<f32>;
@group(0) @binding(6) var past5: texture_2d<f32>;
@group(0) @binding(7) var past6: texture_2d<f32>;
@group(0) @binding(8) var past7: texture_2d<f32>;
@group(0) @binding(9) var past8: texture_2d<f32>;

const LIGHTEN = 0;
const BEHIND = 1;
const AVERAGE = 3;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    var echoes = array(
        textureLoad(past1, at, 0), textureLoad(past2, at, 0), textureLoad(past3, at, 0), textureLoad(past4, at, 0),
        textureLoad(past5, at, 0), textureLoad(past6, at, 0), textureLoad(past7, at, 0), textureLoad(past8, at, 0),
    );
    var pixel = textureLoad(inputTex, at, 0);
    var weight = 1.0;
    var weights = 1.0;
    for (var i = 0; i < min(u.historyCount, 8); i++) {
        weight *= u.decay;
        weights += weight;
        let echo = weight * echoes[i];
        if u.mode == LIGHTEN {
            pixel = max(pixel, echo);
        } else {
            pixel += echo * select(1.0, saturate(1.0 - pixel.a), u.mode == BEHIND);
        }
    }
    if u.mode == AVERAGE {
        return pixel / weights;
    }
    return vec4f(pixel.rgb, min(pixel.a, 1.0));
}

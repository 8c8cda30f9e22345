struct Uniforms {
    detail: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var grid: texture_2d<f32>;

struct Corner {
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
    @location(2) uv: vec4f,
}

// The width of the mesh's textures.
const WIDTH = 256;
const SQUARE = array(vec2i(0, 0), vec2i(0, 1), vec2i(1, 0), vec2i(1, 0), vec2i(0, 1), vec2i(1, 1));

fn gridPoint(place: vec2i) -> vec3f {
    return textureLoad(grid, place + 1, 0).xyz;
}

@fragment
fn main(@builtin(position) position: vec4f) -> Corner {
    let corner = i32(position.x) + WIDTH * i32(position.y);
    let cells = u.detail * vec2i(3, 1);
    let cell = vec2i(corner / 6 % cells.x, corner / 6 / cells.x);
    if cell.y >= cells.y {
        return Corner();
    }
    let place = cell + SQUARE[corner % 6];
    let along = gridPoint(place + vec2i(1, 0)) - gridPoint(place - vec2i(1, 0));
    let across = gridPoint(place + vec2i(0, 1)) - gridPoint(place - vec2i(0, 1));
    let normal = normalize(1e6 * cross(across, along) + 1e-6 * gridPoint(place));
    return Corner(vec4f(gridPoint(place), 1.0), vec4f(normal, 0.0), vec4f(vec2f(place) / vec2f(cells), 0.0, 0.0));
}

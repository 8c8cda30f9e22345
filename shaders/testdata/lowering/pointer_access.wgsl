// A pointer's members and elements need no *.
struct Ray { reach: vec3f }

fn extend(ray: ptr<function, Ray>, axis: i32) { ray.reach[axis] += 2; }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    var ray: Ray;
    extend(&ray, one);
    let reach = &ray.reach;
    reach.z = reach[1] + 1;
    let ok = all(ray.reach == vec3f(0, 2, 3));
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

// Signed distances to shapes at the origin: negative inside, and in the units of the point.

// A filled circle.
fn sdCircle(point: vec2f, radius: f32) -> f32 {
    return length(point) - radius;
}

// A rectangle that reaches to `corner` and to its mirror images.
fn sdRectangle(point: vec2f, corner: vec2f) -> f32 {
    let past = abs(point) - corner;
    return select(max(past.x, past.y), length(past), all(past > vec2f(0.0)));
}

// The line from one point to another. Subtract a radius to give it thickness.
fn sdSegment(point: vec2f, start: vec2f, end: vec2f) -> f32 {
    let span = end - start;
    let share = saturate(dot(point - start, span) / max(dot(span, span), 1e-12));
    return distance(point, start + share * span);
}

// A regular polygon with one side on top, at `reach` from the centre.
fn sdPolygon(point: vec2f, sides: f32, reach: f32) -> f32 {
    let sector = 6.283185307179586 / sides;
    let angle = atan2(point.x, select(point.y, 1e-9, abs(point.y) < 1e-9));
    let fromMiddle = abs(angle - sector * round(angle / sector));
    let folded = length(point) * vec2f(sin(fromMiddle), cos(fromMiddle));
    let nearest = vec2f(min(folded.x, reach * tan(0.5 * sector)), reach);
    return distance(folded, nearest) * select(1.0, -1.0, folded.y < reach);
}

// A solid ball.
fn sdSphere(point: vec3f, radius: f32) -> f32 {
    return length(point) - radius;
}

// A box that reaches to `corner` and to its mirror images.
fn sdCuboid(point: vec3f, corner: vec3f) -> f32 {
    let past = abs(point) - corner;
    return select(max(past.x, max(past.y, past.z)), length(max(past, vec3f(0.0))), any(past > vec3f(0.0)));
}

// A ring about the y axis.
fn sdTorus(point: vec3f, radius: f32, thickness: f32) -> f32 {
    return sdCircle(vec2f(sdCircle(point.xz, radius), point.y), thickness);
}

// Two shapes as one, with a fillet where they come within `blend` of each other.
fn sdUnion(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = max(blend - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * blend, 1e-12);
}

// What two shapes share. Negate one to cut it out of the other.
fn sdIntersection(a: f32, b: f32, blend: f32) -> f32 {
    return -sdUnion(-a, -b, blend);
}

// Steps through a rectangle of whole numbers row by row, in one loop. It is done once y is past last.y.
fn nextInRows(place: vec2f, first: vec2f, last: vec2f) -> vec2f {
    return select(vec2f(first.x, place.y + 1.0), vec2f(place.x + 1.0, place.y), place.x < last.x);
}

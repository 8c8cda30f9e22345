package widget

import "image"

// CutLeft cuts up to n pixels off the left of r and returns them.
func CutLeft(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Max.X = min(r.Min.X+n, r.Max.X)
	r.Min.X = cut.Max.X
	return cut
}

// CutRight cuts up to n pixels off the right of r and returns them.
func CutRight(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Min.X = max(r.Max.X-n, r.Min.X)
	r.Max.X = cut.Min.X
	return cut
}

// CutTop cuts up to n pixels off the top of r and returns them.
func CutTop(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Max.Y = min(r.Min.Y+n, r.Max.Y)
	r.Min.Y = cut.Max.Y
	return cut
}

// CutBottom cuts up to n pixels off the bottom of r and returns them.
func CutBottom(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Min.Y = max(r.Max.Y-n, r.Min.Y)
	r.Max.Y = cut.Min.Y
	return cut
}

// At returns the rectangle of that size whose top left corner is p.
func At(p, size image.Point) image.Rectangle { return image.Rectangle{Min: p, Max: p.Add(size)} }

// Around returns the square that extends by radius from p in each direction.
func Around(p image.Point, radius int) image.Rectangle {
	return image.Rectangle{Min: p, Max: p}.Inset(-radius)
}

// Middle returns the centre of r.
func Middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

// Centered returns a rectangle of that size in the middle of r.
func Centered(r image.Rectangle, size image.Point) image.Rectangle {
	return At(r.Min.Add(r.Size().Sub(size).Div(2)), size)
}

// Fit returns the largest rectangle in the middle of r that has the proportions of shape.
func Fit(r image.Rectangle, shape image.Point) image.Rectangle {
	size := r.Size()
	if size.X*shape.Y > size.Y*shape.X {
		size.X = max((size.Y*shape.X+shape.Y/2)/shape.Y, 1)
	} else {
		size.Y = max((size.X*shape.Y+shape.X/2)/max(shape.X, 1), 1)
	}
	return Centered(r, size)
}

// Within moves r the least distance that brings it inside bounds, and cuts off what cannot fit.
func Within(r, bounds image.Rectangle) image.Rectangle {
	r = r.Add(image.Pt(min(bounds.Max.X-r.Max.X, 0), min(bounds.Max.Y-r.Max.Y, 0)))
	r = r.Add(image.Pt(max(bounds.Min.X-r.Min.X, 0), max(bounds.Min.Y-r.Min.Y, 0)))
	return r.Intersect(bounds)
}

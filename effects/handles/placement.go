package handles

import "image"

// The values of a box's Fit.
const (
	fitWhole = iota
	fitFill
	fitStretch
	fitActual
)

// fitted returns the top right corner, in the picture space of a frame, of a picture that is fitted to that frame.
func fitted(picture, frame image.Point, fit float64) Point {
	own := Corner(picture)
	room := Corner(frame).over(own)
	switch fit {
	case fitFill:
		return own.Mul(max(room.X, room.Y))
	case fitStretch:
		return Corner(frame)
	case fitActual:
		return own.Mul(float64(min(picture.X, picture.Y)) / float64(min(frame.X, frame.Y)))
	}
	return own.Mul(min(room.X, room.Y))
}

// TexelsPerPixel returns how many texels of a picture one pixel spans along each axis, once a value of a box's Fit has
// fitted the picture to a frame.
func TexelsPerPixel(picture, frame image.Point, fit float64) Point {
	pixels := fitted(picture, frame, fit).Mul(2 * float64(min(frame.X, frame.Y)))
	return Point{float64(picture.X), float64(picture.Y)}.over(pixels)
}

// Cover returns the matrix from the picture space of a picture to that of a frame, which it just covers.
func Cover(picture, frame image.Point) Matrix {
	return Scaling(fitted(picture, frame, fitFill).over(Corner(picture)))
}

// ContentFor returns the Content of a node that shows a file of that size, as the node fits it to its frame.
// It is zero if the size is, or if the node has no box with a Fit.
func (n Node) ContentFor(file image.Point) Point {
	for i := range n.Def.Handles {
		if h := &n.Def.Handles[i]; h.PlacesFile() && file != (image.Point{}) {
			return fitted(file, n.Size, n.named(h.Fit).Num)
		}
	}
	return Point{}
}

// Placement returns the matrix from the picture space of a file of that size to the frame of the node that shows it.
func (n Node) Placement(file image.Point) Matrix {
	for i := range n.Def.Handles {
		h := &n.Def.Handles[i]
		if !h.PlacesFile() {
			continue
		}
		placed := Scaling(n.ContentFor(file).over(Corner(file))).Then(n.boxWarp(h))
		if n.named(h.Fit).Num != fitActual || n.named(h.Size).Or(1) != 1 {
			return placed
		}
		// At 1:1 the pixels of the two line up, even if their sizes differ by an odd number.
		odd := Point{float64((file.X - n.Size.X) & 1), float64((file.Y - n.Size.Y) & 1)}
		return placed.Then(Translation(odd.Mul(-0.5 / float64(min(n.Size.X, n.Size.Y)))))
	}
	return Cover(file, n.Size)
}

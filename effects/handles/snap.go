package handles

import (
	"image"
	"math"
)

const (
	angleStep = 15 // in degrees, for a constrained drag
	snapAngle = 90 // An angle snaps to the multiples of this.
)

// Shift returns how far a drag moves some points that move together. They snap to the edges and the middle of a frame
// of that size in pixels, and guides shows where they have done so.
func (d Drag) Shift(size image.Point, points ...Point) (by Point, guides [][]Point) {
	corner := Corner(size)
	by = d.To.Sub(d.From)
	movesX := !d.Constrain || math.Abs(by.X) >= math.Abs(by.Y)
	movesY := !d.Constrain || !movesX
	var xs, ys []float64
	for _, p := range points {
		xs = append(xs, p.X+by.X)
		ys = append(ys, p.Y+by.Y)
	}
	if !movesX {
		by.X = 0
	} else if gap, x, ok := nearestGuide(xs, corner.X, d.Snap); ok {
		by.X += gap
		guides = append(guides, []Point{{x, -corner.Y}, {x, corner.Y}})
	}
	if !movesY {
		by.Y = 0
	} else if gap, y, ok := nearestGuide(ys, corner.Y, d.Snap); ok {
		by.Y += gap
		guides = append(guides, []Point{{-corner.X, y}, {corner.X, y}})
	}
	return by, guides
}

// nearestGuide finds the coordinate that is nearest to -edge, 0 or edge, and returns the gap to that guide.
// It reports false if no gap is less than reach.
func nearestGuide(coordinates []float64, edge, reach float64) (gap, guide float64, ok bool) {
	for _, coordinate := range coordinates {
		for _, line := range [...]float64{0, -edge, edge} {
			if distance := math.Abs(line - coordinate); distance < reach {
				reach = distance
				gap, guide, ok = line-coordinate, line, true
			}
		}
	}
	return gap, guide, ok
}

// turned returns the angle through which a drag has gone about a centre. Of the angles that fit, it is the one that is
// nearest to d.Turned, so that a drag can wind up several turns.
func turned(d Drag, centre Point) float64 {
	angle := d.To.Sub(centre).degrees() - d.From.Sub(centre).degrees()
	return d.Turned + math.Remainder(angle-d.Turned, 360)
}

// snappedAngle applies a drag's constraint and snapping to an angle that is held at that distance from its centre.
func snappedAngle(d Drag, degrees, distance float64) float64 {
	if d.Constrain {
		return math.Round(degrees/angleStep) * angleStep
	}
	gap := math.Remainder(degrees, snapAngle)
	if math.Abs(gap)*math.Pi/180*distance < d.Snap/2 {
		return degrees - gap
	}
	return degrees
}

// snappedFactor applies a drag's constraint and snapping to a scale factor, at which the grip is that far from the
// centre. A constrained factor goes in tenths, and any other snaps to 1.
func snappedFactor(d Drag, factor, distance float64) float64 {
	if d.Constrain {
		return math.Round(factor*10) / 10
	}
	if math.Abs(factor-1)*distance < d.Snap*math.Abs(factor) {
		return 1
	}
	return factor
}

// Heading returns where a drag takes the end of an arm that starts at a centre. If the drag is constrained, the arm's
// angle goes in steps.
func (d Drag) Heading(centre Point) Point {
	if !d.Constrain {
		return d.To
	}
	arm := d.To.Sub(centre)
	return centre.Add(heading(snappedAngle(d, arm.degrees(), 0)).Mul(arm.Length()))
}

// Rotation returns the matrix by which a drag turns things about a centre.
func (d Drag) Rotation(centre Point) Matrix {
	degrees := snappedAngle(d, turned(d, centre), d.To.Sub(centre).Length())
	return Translation(centre.Mul(-1)).Then(rotation(degrees)).Then(Translation(centre))
}

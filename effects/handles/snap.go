package handles

import "math"

const (
	angleStep = 15 // in degrees, for a constrained drag
	snapAngle = 90 // An angle snaps to the multiples of this.
)

// shift returns how far a drag moves some points that move together. They snap to the edges and the middle of the
// frame, and guides shows where they have done so.
func (b *builder) shift(d Drag, points ...Point) (by Point, guides [][]Point) {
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
	} else if gap, x, ok := nearestGuide(xs, b.corner.X, d.Snap); ok {
		by.X += gap
		guides = append(guides, []Point{{x, -b.corner.Y}, {x, b.corner.Y}})
	}
	if !movesY {
		by.Y = 0
	} else if gap, y, ok := nearestGuide(ys, b.corner.Y, d.Snap); ok {
		by.Y += gap
		guides = append(guides, []Point{{-b.corner.X, y}, {b.corner.X, y}})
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

package stage

import "fmt"

// Mesh bends a slice, as for a curved screen. It works on the unit square, before the perspective of the corners, so
// the bend follows when a corner moves. The zero Mesh bends nothing.
type Mesh struct {
	// Columns and Rows count the cells.
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	// Points are where the corners of the cells go, row by row.
	Points []Point `json:"points"`
	// Straight joins the points by straight lines, in place of Catmull-Rom curves.
	Straight bool `json:"straight,omitzero"`
}

// IsZero reports whether there is no mesh.
func (m Mesh) IsZero() bool { return m.Columns == 0 && m.Rows == 0 && len(m.Points) == 0 }

func (m Mesh) check() error {
	switch count := (m.Columns + 1) * (m.Rows + 1); {
	case m.IsZero():
		return nil
	case min(m.Columns, m.Rows) < 1 || max(m.Columns, m.Rows) > MaxMeshCells:
		return fmt.Errorf("a mesh needs from 1 to %d columns and rows", MaxMeshCells)
	case len(m.Points) != count:
		return fmt.Errorf("a mesh of %dx%d cells needs %d points, and has %d", m.Columns, m.Rows, count, len(m.Points))
	}
	return checkPoints(m.Points)
}

// Resampled returns a mesh with other numbers of cells, whose points lie on this one.
func (m Mesh) Resampled(columns, rows int) Mesh {
	next := Mesh{Columns: columns, Rows: rows, Straight: m.Straight}
	for row := range rows + 1 {
		for column := range columns + 1 {
			p := Point{X: float64(column) / float64(columns), Y: float64(row) / float64(rows)}
			next.Points = append(next.Points, m.At(p))
		}
	}
	return next
}

// At returns where the mesh takes a point of the unit square.
func (m Mesh) At(p Point) Point {
	if m.IsZero() {
		return p
	}
	return m.interpolate(p.Y, m.Rows, func(row int) Point {
		return m.interpolate(p.X, m.Columns, func(column int) Point { return m.Points[row*(m.Columns+1)+column] })
	})
}

// interpolate returns the point at t, from 0 to 1, on the line through the points numbered from 0 to cells.
func (m Mesh) interpolate(t float64, cells int, point func(int) Point) Point {
	cell := min(int(t*float64(cells)), cells-1)
	t = t*float64(cells) - float64(cell)
	from := point(cell)
	to := point(cell + 1)
	chord := to.Sub(from)
	straight := from.Add(chord.Mul(t))
	if m.Straight {
		return straight
	}
	// This is a cubic Hermite curve, written as its distance from the chord. At each end the tangent is the chord.
	leaving, arriving := chord, chord
	if cell > 0 {
		leaving = to.Sub(point(cell - 1)).Mul(0.5)
	}
	if cell+1 < cells {
		arriving = point(cell + 2).Sub(from).Mul(0.5)
	}
	bend := leaving.Sub(chord).Mul(1 - t).Sub(arriving.Sub(chord).Mul(t))
	return straight.Add(bend.Mul(t * (1 - t)))
}

// Steps returns into how many columns and rows to cut a slice, so that straight pieces follow the mesh closely.
func (m Mesh) Steps() (columns, rows int) {
	if m.IsZero() {
		return 1, 1
	}
	const least = 48
	steps := func(cells int) int { return cells * max((least+cells-1)/cells, 6) }
	return steps(m.Columns), steps(m.Rows)
}

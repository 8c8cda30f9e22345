package isf

import (
	"fmt"
	"math"
	"strings"

	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/glsl/printer"
	"github.com/weft/weft/shaders/ir"
)

// table holds the values of a function at 0, 1, 2 and so on. Each is a scalar or a vector.
type table [][]float64

// tableTolerance is how far a table's function may stray from its values, as a fraction of their range.
const tableTolerance = 1.0 / 4096

// write defines a GLSL function that interpolates the table, and returns its name. It keeps only the entries that
// straight lines between the others would miss, and finds the right two by a binary search. It needs no array.
func (t table) write(file *printer.File) string {
	tolerances := make([]float64, len(t[0]))
	for c := range tolerances {
		low := math.Inf(1)
		high := math.Inf(-1)
		for _, row := range t {
			low = min(low, row[c])
			high = max(high, row[c])
		}
		tolerances[c] = (high-low)*tableTolerance + 1e-12
	}
	knots := []int{0}
	for last := 0; last < len(t)-1; last = knots[len(knots)-1] {
		knots = append(knots, t.reach(last, tolerances))
	}
	name := file.Name("table")
	file.Printf("\n%s %s(float x) {\n    x = clamp(x, 0.0, %s);\n    return %s;\n}\n",
		t.typeName(), name, printer.Float(float64(len(t)-1)), t.search(knots))
	return name
}

// reach returns the furthest entry to which a straight line from another stays near all those between them.
func (t table) reach(from int, tolerances []float64) int {
	least := make([]float64, len(tolerances)) // These two bound the slopes that pass near every entry so far.
	most := make([]float64, len(tolerances))
	for to := from + 1; to < len(t); to++ {
		run := float64(to - from)
		for c, tolerance := range tolerances {
			slope := (t[to][c] - t[from][c]) / run
			switch {
			case to == from+1:
				least[c] = slope - tolerance
				most[c] = slope + tolerance
			case slope < least[c] || slope > most[c]:
				return to - 1
			default:
				least[c] = max(least[c], slope-tolerance/run)
				most[c] = min(most[c], slope+tolerance/run)
			}
		}
	}
	return len(t) - 1
}

func (t table) search(knots []int) string {
	place := func(i int) string { return printer.Float(float64(i)) }
	switch len(knots) {
	case 1:
		return t.entry(knots[0])
	case 2:
		from, to := knots[0], knots[1]
		return fmt.Sprintf("mix(%s, %s, (x - %s) / %s)", t.entry(from), t.entry(to), place(from), place(to-from))
	}
	half := len(knots) / 2
	const choice = "(x < %s ? %s :\n        %s)"
	return fmt.Sprintf(choice, place(knots[half]), t.search(knots[:half+1]), t.search(knots[half:]))
}

func (t table) typeName() string { return glsl.TypeName(ir.VectorOf(ir.F32, len(t[0]))) }

func (t table) entry(i int) string {
	numbers := make([]string, len(t[i]))
	for c, n := range t[i] {
		numbers[c] = printer.Float(n)
	}
	if len(numbers) == 1 {
		return numbers[0]
	}
	return t.typeName() + "(" + strings.Join(numbers, ", ") + ")"
}

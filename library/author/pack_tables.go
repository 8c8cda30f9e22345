package author

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
)

// Table is the texture in which a curve, a gradient or a path reaches a shader.
type Table struct {
	Width     int
	Texels    [][4]float32 // whole rows
	Tolerance float32      // how far a packed texel may be from its value
}

// maxKnots keeps a table's shader within the private memory that a browser gives a function.
const maxKnots = 3000

// tableShader draws a table from its knots, between which the texels lie on straight lines.
const tableShader = `// Draws the value of a parameter that Noisemaker cannot take.
@group(0) @binding(0) var<uniform> resolution: vec2f;

var<private> places = array<i32, %[1]d>(%[2]s);
var<private> values = array<vec4f, %[1]d>(
%[3]s);

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = i32(position.y) * %[4]d + i32(position.x);
    var low = 0;
    var high = %[1]d - 1;
    while (high - low > 1) {
        let middle = (low + high) / 2;
        if (places[middle] <= place) { low = middle; } else { high = middle; }
    }
    let share = f32(place - places[low]) / f32(places[high] - places[low]);
    // Noisemaker cannot run a shader that binds nothing.
    return values[low] + (values[high] - values[low]) * share + 0.0 * resolution.x;
}
`

// addTables adds a texture for each table, and a pass that draws it.
func (a *adaptation) addTables() {
	for _, param := range slices.Sorted(maps.Keys(a.use.Tables)) {
		table := a.use.Tables[param]
		knots := table.knots()
		if len(knots) > maxKnots {
			a.differences.add(false, "has a %s that is too long to pack, and is empty in Noisemaker", param)
			table.Texels = make([][4]float32, table.Width)
			knots = table.knots()
		}
		var places []string
		var values strings.Builder
		for _, i := range knots {
			places = append(places, strconv.Itoa(i))
			v := table.Texels[i]
			fmt.Fprintf(&values, "    vec4f(%g, %g, %g, %g),\n", v[0], v[1], v[2], v[3])
		}
		name := a.textureName(param)
		a.textures = append(a.textures, effects.Texture{
			Name: name, Format: "rgba32float",
			Width:  effects.Pixels(float64(table.Width)),
			Height: effects.Pixels(float64(len(table.Texels) / table.Width)),
		})
		text := fmt.Sprintf(tableShader, len(knots), strings.Join(places, ", "), values.String(), table.Width)
		a.addUtility(utility{name, text}, effects.Pass{}, "", name)
	}
}

// knots returns the indexes of the texels between which all the others lie on straight lines. They include both ends.
func (t Table) knots() []int {
	knots := []int{0}
	for start := 0; start < len(t.Texels)-1; {
		end := start + 1
		// The step doubles while the line fits, and then halves, so that a long line is not checked at every length.
		for step := 1; step > 0; {
			if end+step < len(t.Texels) && t.isStraight(start, end+step) {
				end += step
				step *= 2
			} else {
				step /= 2
			}
		}
		knots = append(knots, end)
		start = end
	}
	return knots
}

func (t Table) isStraight(start, end int) bool {
	for i := start + 1; i < end; i++ {
		share := float32(i-start) / float32(end-start)
		for c, from := range t.Texels[start] {
			miss := from + (t.Texels[end][c]-from)*share - t.Texels[i][c]
			if max(miss, -miss) > t.Tolerance || t.Tolerance == 0 && t.Texels[i][c] != from {
				return false
			}
		}
	}
	return true
}

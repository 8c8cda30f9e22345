package svg

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/internal/canvas"
)

// tolerance is how far, in pixels, the lines that stand for a curve may lie from it.
const tolerance = 0.03

// dashCost is the number of vertices that a dash counts as, before it has its outline.
const dashCost = 64

// pathData returns the outline of a shape as path data, or "" if the element is no shape.
func pathData(c *context) string {
	radii := c.point("rx", "ry")
	if c.props["rx"] == "" {
		radii.X = radii.Y
	} else if c.props["ry"] == "" {
		radii.Y = radii.X
	}
	switch c.name {
	case "path":
		return c.props["d"]
	case "polyline":
		return "M" + c.props["points"]
	case "polygon":
		return "M" + c.props["points"] + "Z"
	case "line":
		from, to := c.point("x1", "y1"), c.point("x2", "y2")
		return fmt.Sprintln("M", from.X, from.Y, to.X, to.Y)
	case "circle":
		return ellipseData(c.point("cx", "cy"), canvas.Pt(1, 1).Mul(length(c.props["r"], diagonal(c.viewport))))
	case "ellipse":
		return ellipseData(c.point("cx", "cy"), radii)
	case "rect":
		return rectangleData(c.point("x", "y"), c.point("width", "height"), radii)
	}
	return ""
}

func ellipseData(centre, radii canvas.Point) string {
	if radii.X <= 0 || radii.Y <= 0 {
		return ""
	}
	half := func(x float64) string { return fmt.Sprintln("A", radii.X, radii.Y, "0 0 1", centre.X+x, centre.Y) }
	return fmt.Sprintln("M", centre.X+radii.X, centre.Y, half(-radii.X), half(radii.X), "Z")
}

func rectangleData(corner, size, radii canvas.Point) string {
	if size.X <= 0 || size.Y <= 0 {
		return ""
	}
	r := canvas.Pt(min(max(radii.X, 0), size.X/2), min(max(radii.Y, 0), size.Y/2))
	side := size.Sub(r.Mul(2))
	turn := func(x, y float64) string { return fmt.Sprintln("a", r.X, r.Y, "0 0 1", x, y) }
	return fmt.Sprintln("M", corner.X+r.X, corner.Y, "h", side.X, turn(r.X, r.Y), "v", side.Y, turn(-r.X, r.Y),
		"h", -side.X, turn(-r.X, -r.Y), "v", -side.Y, turn(r.X, -r.Y), "Z")
}

// shape returns the fill and the stroke of an element, or nil if it is no shape.
func (b *builder) shape(c *context) *item {
	data := pathData(c)
	b.shapeStart = b.vertices
	b.vertices += len(data) / 16
	shapes, err := bezier.Parse(data)
	if err != nil {
		b.omitted["what follows a fault in a path"] = true
	}
	m := c.toPixels
	scale := max(math.Hypot(m.XX, m.YX), math.Hypot(m.XY, m.YY))
	visibility := c.inherited("visibility")
	if len(shapes) == 0 || !(scale > 0 && scale < math.Inf(1)) || visibility == "hidden" || visibility == "collapse" {
		return nil
	}
	var lines [][]canvas.Point
	for _, s := range shapes {
		line := []canvas.Point{s.Anchors[0].At}
		for i := 0; i < s.Segments() && !b.isOverBudget(); i++ {
			before := len(line)
			line = s.Segment(i).Flatten(line, tolerance/scale)
			b.vertices += len(line) - before
		}
		lines = append(lines, line)
	}
	area := polygonsOf(b.pathOf(lines, m))
	ruleName := "fill-rule"
	if c.clipping {
		ruleName = "clip-rule"
	}
	rule := canvas.NonZero
	if c.inherited(ruleName) == "evenodd" {
		rule = canvas.EvenOdd
	}
	if c.clipping {
		return b.fill(area, rule, opaque)
	}
	bounds := area.extend(emptyExtent, m.Inverse()).box()
	fill := b.fill(area, rule, b.paint(c, "fill", "black", bounds))
	var stroke *item
	if paint := b.paint(c, "stroke", "none", bounds); paint != nil {
		stroke = b.fill(b.outline(c, lines, scale), canvas.NonZero, paint)
	}
	order := c.inherited("paint-order")
	both := group(fill, stroke)
	if before, _, ok := strings.Cut(order, "stroke"); ok && !strings.Contains(before, "fill") {
		both = group(stroke, fill)
	}
	if both != nil {
		both.geometry = area
	}
	return both
}

// pathOf returns some lines after a transform. The path is valid until the next call.
func (b *builder) pathOf(lines [][]canvas.Point, m canvas.Matrix) canvas.Path {
	b.path = b.path[:0]
	for _, line := range lines {
		b.path.MoveTo(m.Apply(line[0]))
		for _, p := range line[1:] {
			b.path.LineTo(m.Apply(p))
		}
	}
	return b.path
}

// outline returns, in pixels, the area that the element's stroke covers. scale is the most that its transform enlarges.
func (b *builder) outline(c *context, lines [][]canvas.Point, scale float64) *polygons {
	whole := diagonal(c.viewport)
	stroke := canvas.Stroke{
		Width:      scale * length(cmp.Or(c.inherited("stroke-width"), "1"), whole),
		Cap:        canvas.Cap(c.inherited("stroke-linecap")),
		Join:       canvas.Join(c.inherited("stroke-linejoin")),
		MitreLimit: max(length(cmp.Or(c.inherited("stroke-miterlimit"), "4"), 0), 1),
	}
	if stroke.Join != canvas.RoundJoin && stroke.Join != canvas.BevelJoin {
		stroke.Join = canvas.MitreJoin
	}
	if c.props["vector-effect"] == "non-scaling-stroke" {
		b.omitted["the fixed width of non-scaling strokes"] = true
	}
	outline := new(polygons)
	if !(stroke.Width > 0) {
		return outline
	}
	var pattern []float64
	for _, dash := range strings.Fields(strings.ReplaceAll(c.inherited("stroke-dasharray"), ",", " ")) {
		pattern = append(pattern, length(dash, whole))
	}
	lines = b.dashed(lines, pattern, length(c.inherited("stroke-dashoffset"), whole))
	// The outline is made at the scale of the pixels but without skew, so that its round parts are round enough.
	toPixels := c.toPixels.Scale(1/scale, 1/scale)
	for i := 0; i < len(lines) && !b.isOverBudget(); i++ {
		b.stroked = stroke.AppendOutline(b.stroked[:0], b.pathOf(lines[i:i+1], canvas.Identity().Scale(scale, scale)))
		b.vertices += len(b.stroked)
		piece := b.stroked[:0] // Each vertex is transformed in its place.
		for _, v := range b.stroked {
			if v.Starts {
				piece.MoveTo(toPixels.Apply(v.Point))
			} else {
				piece.LineTo(toPixels.Apply(v.Point))
			}
		}
		outline.add(piece)
	}
	return outline
}

// dashed cuts lines into dashes. The pattern has the lengths of dashes and gaps in turn.
func (b *builder) dashed(lines [][]canvas.Point, pattern []float64, offset float64) (dashes [][]canvas.Point) {
	period := 0.0
	for _, part := range pattern {
		if part < 0 {
			return lines
		}
		period += 2 * part // An odd number of parts repeats only after two rounds.
	}
	if period == 0 {
		return lines
	}
	for _, line := range lines {
		part := 0
		left := pattern[0] - math.Mod(math.Mod(offset, period)+period, period)
		for ; left < 0; left += pattern[part%len(pattern)] {
			part++
			b.vertices++
		}
		dash := []canvas.Point{line[0]}
		for i, to := range line[1:] {
			step := to.Sub(line[i])
			for ; left < step.Length() && !b.isOverBudget(); left += pattern[part%len(pattern)] {
				at := line[i].Add(step.Mul(left / step.Length()))
				if part%2 == 0 {
					dashes = append(dashes, append(dash, at))
				}
				dash = []canvas.Point{at}
				part++
				b.vertices += dashCost
			}
			left -= step.Length()
			dash = append(dash, to)
		}
		if part%2 == 0 {
			dashes = append(dashes, dash)
		}
	}
	return dashes
}

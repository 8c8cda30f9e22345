package svg

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/weft/weft/internal/canvas"
)

// undrawnElements and undrawnProperties name, for people, the features that are left out.
var (
	undrawnElements = map[string]string{
		"text": "text that is not converted to outlines", "flowRoot": "text that is not converted to outlines",
		"image": "embedded or linked pictures", "foreignObject": "HTML",
		"animate": "animation", "animateTransform": "animation", "animateMotion": "animation", "set": "animation",
	}
	undrawnProperties = map[string]string{
		"filter": "filters", "mix-blend-mode": "blend modes", "transform-box": "transform boxes",
		"marker": "markers", "marker-start": "markers", "marker-mid": "markers", "marker-end": "markers",
	}
)

// builder turns elements into items, for one size of picture.
type builder struct {
	ids     map[string]*element
	frame   image.Rectangle
	visible image.Rectangle // the part of the frame in which what is being built may be drawn
	omitted map[string]bool
	active  []*element // the referenced elements that are being built

	elements, vertices, area int // the work so far
	shapeStart               int // the value of vertices when the latest shape was begun

	path, stroked canvas.Path // scratch
}

func (b *builder) isOverBudget() bool {
	// Each shape counts as at least a pixel, so a very small picture has the budget of a larger one.
	pixels := max(b.frame.Dx()*b.frame.Dy(), checkedSide*checkedSide)
	return b.elements > maxElements || b.vertices > maxVertices || b.vertices-b.shapeStart > maxShapeVertices ||
		b.area > maxOverdraw*pixels
}

// lookUp returns the element that "#id" or "url(#id)" names, or nil.
func (b *builder) lookUp(reference string) *element {
	if inner, ok := strings.CutPrefix(reference, "url("); ok {
		inner, _, _ = strings.Cut(inner, ")")
		reference = strings.Trim(inner, `"' `)
	} else if reference == "" || reference == "none" {
		return nil
	}
	id, isLocal := strings.CutPrefix(reference, "#")
	if !isLocal {
		b.omitted["parts of other files"] = true
		return nil
	}
	return b.ids[id]
}

// following builds what a reference leads to. It returns nil if the reference leads round in a circle.
func (b *builder) following(target *element, build func() *item) *item {
	if target == nil || slices.Contains(b.active, target) {
		return nil
	}
	b.active = append(b.active, target)
	defer func() { b.active = b.active[:len(b.active)-1] }()
	return build()
}

// element returns what an element draws, or nil.
func (b *builder) element(e *element, outer *context) *item {
	b.elements++
	if outer.depth > 2*maxDepth {
		b.elements += maxElements
	}
	if e.props["display"] == "none" || b.isOverBudget() {
		return nil
	}
	c := outer.enter(e)
	if transform := e.props["transform"]; transform != "" {
		x, y, _ := strings.Cut(strings.ReplaceAll(e.props["transform-origin"], "center", "50%"), " ")
		origin := canvas.Pt(length(x, c.viewport.X), length(cmp.Or(y, x), c.viewport.Y))
		c.toPixels = c.toPixels.Translate(origin.X, origin.Y).Mul(transformOf(transform))
		c.toPixels = c.toPixels.Translate(-origin.X, -origin.Y)
	}
	content := b.content(c)
	if content == nil {
		return nil
	}
	for property, name := range undrawnProperties {
		if value := e.props[property]; value != "" && value != "none" && value != "normal" {
			b.omitted[name] = true
		}
	}
	content = b.clipped(content, c)
	if c.clipping {
		return content
	}
	if mask := b.lookUp(e.props["mask"]); mask != nil && mask.name == "mask" && content != nil {
		build := func() *item { return b.mask(mask, c, content) }
		content = b.masked(content, build, mask.props["mask-type"] != "alpha")
	}
	return b.faded(content, fraction(e.props["opacity"]))
}

func (b *builder) content(c *context) *item {
	switch c.name {
	case "g", "a":
		return b.children(c)
	case "svg":
		return b.viewport(c, c)
	case "switch":
		isPlain := func(e *element) bool { return e.name != "" && e.props["requiredExtensions"] == "" }
		if i := slices.IndexFunc(c.children, isPlain); i >= 0 {
			return b.element(c.children[i], c)
		}
		return nil
	case "use":
		return b.use(c)
	}
	if name, ok := undrawnElements[c.name]; ok {
		b.omitted[name] = true
	}
	shape := b.shape(c)
	if shape != nil {
		b.children(c) // A shape's children draw nothing, but may be animations.
	}
	return shape
}

func (b *builder) children(c *context) *item {
	var items []*item
	for _, child := range c.children {
		items = append(items, b.element(child, c))
	}
	return group(items...)
}

func (b *builder) use(c *context) *item {
	target := b.lookUp(c.props["href"])
	offset := c.point("x", "y")
	c.toPixels = c.toPixels.Translate(offset.X, offset.Y)
	return b.following(target, func() *item {
		if target.name == "symbol" {
			return b.viewport(c.enter(target), c)
		}
		return b.element(target, c)
	})
}

// viewport builds an svg or a symbol. The element of sized may give its size.
func (b *builder) viewport(c, sized *context) *item {
	inner := *c
	isRoot := c.parent == nil
	side := func(name string, whole float64) float64 {
		return length(cmp.Or(sized.props[name], c.props[name], "100%"), whole)
	}
	if !isRoot {
		corner := c.point("x", "y")
		inner.toPixels = c.toPixels.Translate(corner.X, corner.Y)
		inner.viewport = canvas.Pt(side("width", c.viewport.X), side("height", c.viewport.Y))
	}
	window := inner.toPixels.Mul(box{size: inner.viewport}.fromUnit())
	if view, ok := viewBox(c.element); ok {
		inner.toPixels = inner.toPixels.Mul(view.fitted(inner.viewport, c.props["preserveAspectRatio"]))
		inner.viewport = view.size
	}
	content := b.children(&inner)
	if overflow := c.props["overflow"]; isRoot || overflow == "visible" || overflow == "auto" {
		return content
	}
	return b.withinRectangle(content, window)
}

// withinRectangle clips some content to the shape that a matrix makes of the unit square.
func (b *builder) withinRectangle(content *item, toPixels canvas.Matrix) *item {
	var path canvas.Path
	path.Rect(toPixels, canvas.Point{}, canvas.Pt(1, 1))
	return b.masked(content, func() *item { return b.fill(polygonsOf(path), canvas.NonZero, opaque) }, false)
}

// definition returns the context of a clip path or a mask, whose styles come from where it stands in the file, and
// whose coordinates are those of the element that uses it.
func definition(e *element, user *context) *context {
	if e == nil {
		return &context{depth: user.depth, toPixels: user.toPixels, viewport: user.viewport}
	}
	return definition(e.parent, user).enter(e)
}

// clipped applies the element's clip path, if it has one.
func (b *builder) clipped(content *item, c *context) *item {
	clip := b.lookUp(c.props["clip-path"])
	if clip == nil || clip.name != "clipPath" || content == nil {
		return content
	}
	area := func() *item {
		outer := definition(clip, c)
		inner := *outer
		inner.clipping = true
		inner.toPixels = inner.toPixels.Mul(transformOf(clip.props["transform"]))
		if clip.props["clipPathUnits"] == "objectBoundingBox" {
			inner.toPixels = inner.toPixels.Mul(content.boxIn(c.toPixels).fromUnit())
		}
		return b.clipped(b.children(&inner), outer)
	}
	return b.masked(content, func() *item { return b.following(clip, area) }, false)
}

// mask returns what a mask draws for some content, within the mask's own rectangle.
func (b *builder) mask(mask *element, c *context, content *item) *item {
	return b.following(mask, func() *item {
		inner := definition(mask, c)
		inBox := c.toPixels.Mul(content.boxIn(c.toPixels).fromUnit())
		if mask.props["maskContentUnits"] == "objectBoundingBox" {
			inner.toPixels = inBox
		}
		toPixels, whole := inBox, canvas.Pt(1, 1)
		if mask.props["maskUnits"] == "userSpaceOnUse" {
			toPixels, whole = c.toPixels, c.viewport
		}
		point := func(x, y, fallback string) canvas.Point {
			across, down := cmp.Or(mask.props[x], fallback), cmp.Or(mask.props[y], fallback)
			return canvas.Pt(length(across, whole.X), length(down, whole.Y))
		}
		region := box{point("x", "y", "-10%"), point("width", "height", "120%")}
		return b.withinRectangle(b.children(inner), toPixels.Mul(region.fromUnit()))
	})
}

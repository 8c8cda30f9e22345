package isf

import (
	"fmt"
	"image"
	"regexp"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders/glsl/printer"
)

// size is a width and a height, each as a formula of the kind that an ISF pass has.
type size [2]string

// fullSize is that of the host's picture.
var fullSize = size{"$WIDTH", "$HEIGHT"}

// outputSize is the GLSL variable that holds fullSize. RENDERSIZE is that of the current pass.
const outputSize = "weft_size"

func fixedSize(pixels image.Point) size {
	return size{printer.Float(float64(pixels.X)), printer.Float(float64(pixels.Y))}
}

// glsl returns the sides of a node's size as GLSL.
func (s size) glsl() [2]string {
	replacer := strings.NewReplacer(fullSize[0], outputSize+".x", fullSize[1], outputSize+".y")
	return [2]string{replacer.Replace(s[0]), replacer.Replace(s[1])}
}

// scaled returns a side times a factor, in whole pixels.
func scaled(side string, factor float64) string {
	return fmt.Sprintf("max(floor(%s * %s), 1.0)", side, printer.Float(factor))
}

func (s size) mipLevel(level int) size {
	if level == 0 {
		return s
	}
	return size{scaled(s[0], 1/float64(int(1)<<level)), scaled(s[1], 1/float64(int(1)<<level))}
}

// nodeSize returns the size of a node. One that is not the project's is fixed, unless it changes with the project's.
func (x *exporter) nodeSize(index plan.NodeIndex) size {
	pixels := x.plan.Nodes[index].Size
	output := x.plan.MainOutput().Size
	switch {
	case x.trial != nil && x.trial.Nodes[index].Size == pixels && output != trialSize:
		return fixedSize(pixels)
	case pixels == output:
		return fullSize
	}
	share := func(side string, of, in int) string {
		return fmt.Sprintf("max(floor(%s * %s + 0.5), 1.0)", side, printer.Float(float64(of)/float64(in)))
	}
	return size{share(fullSize[0], pixels.X, output.X), share(fullSize[1], pixels.Y, output.Y)}
}

// targetSize returns the size of a texture that a node draws to.
func (x *exporter) targetSize(index plan.NodeIndex, target plan.Target) size {
	if known := x.current[textureLevel{target.Texture, 0}]; known != nil && known.step != nil {
		return known.size.mipLevel(target.Level)
	}
	pixels := x.plan.Textures[target.Texture].Size()
	node := &x.plan.Nodes[index]
	own := x.nodeSize(index)
	if def, ok := x.catalog.Lookup(node.Effect); ok && len(def.Params) == len(node.Params) {
		uniform := func(name string) effects.Value {
			for i, p := range def.Params {
				if p.Uniform == name {
					return x.plan.first.Get(node.Params[i])
				}
			}
			return effects.Value{}
		}
		if spec, ok := def.Texture(target.Name); ok && spec.Size(node.Size, uniform) == pixels {
			return size{side(&spec.Width, own, 0, pixels.X, uniform), side(&spec.Height, own, 1, pixels.Y, uniform)}
		}
	}
	if pixels == node.Size {
		return own
	}
	return fixedSize(pixels)
}

var formulaName = regexp.MustCompile(`\$\w+`)

// side returns the formula for one axis of a declared texture, which has so many pixels in the plan.
func side(d *effects.Dimension, node size, axis, pixels int, uniform func(string) effects.Value) string {
	number := printer.Float
	switch d.Kind {
	case effects.ScreenSize:
		return node[axis]
	case effects.PercentSize:
		if d.N == 100 {
			return node[axis]
		}
		return fmt.Sprintf("max(floor(%s * %s / 100.0), 1.0)", node[axis], number(d.N))
	case effects.ScaledSize:
		return fmt.Sprintf("min(max(%s, %s), %s)",
			scaled(node[axis], d.N), number(d.Min.Or(1)), number(d.Max.Or(plan.MaxTextureSize)))
	case effects.DividedSize:
		if divisor := uniform(d.Uniform).Or(d.Default.Or(1)); divisor != 1 {
			return fmt.Sprintf("max(floor(%s / %s + 0.5), 1.0)", node[axis], number(divisor))
		}
		return node[axis]
	case effects.FormulaSize:
		return formulaName.ReplaceAllStringFunc(string(d.Formula), func(name string) string {
			for i := range fullSize {
				if name == fullSize[i] {
					return node[i]
				}
			}
			return number(uniform(name[1:]).Or(0))
		})
	}
	return number(float64(pixels))
}

package validate

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
)

// renderPassKeys are the fields that all the draws of a pass share, so that no draw may have its own.
var renderPassKeys = []string{"name", "outputs", "clear", "samples", "repeat", "conditions", "each", "draws"}

// attachmentKeys are the same for a depth, a stencil or a target.
var attachmentKeys = []string{"texture", "level", "layer", "clear", "multisampled"}

// mergedKeys are the objects in which a draw's entries are added to those of its pass.
var mergedKeys = []string{
	"inputs", "uniforms", "buffers", "storageTextures", "samplers", "samplerTypes", "views", "defines", "constants",
	"depth", "stencil", "targets",
}

// draws reads a pass that has several draws, and adds an entry to the passes for each. A draw takes the fields that it
// leaves out from the pass.
func (c *checker) draws(pass field) {
	draws := pass.get("draws")
	if draws.is(tree.Array) && len(draws.Children) == 0 {
		c.mismatch(draws, "at least one draw")
	}
	first := len(c.def.Passes)
	reported := len(c.diags)
	for draw := range c.children(draws, tree.Array, maxPasses) {
		if !c.object(draw, passSchema) || !c.within(draw, float64(len(c.def.Passes)+1), maxEntries) {
			continue
		}
		c.refuseInDraw(draw, renderPassKeys)
		parts := append(slices.Collect(c.fields(draw.get("targets"))), draw.get("depth"), draw.get("stencil"))
		for _, part := range parts {
			c.refuseInDraw(part, attachmentKeys)
		}
		if pass.get("depth").is(tree.Object) && draw.get("depth").is(tree.Bool) {
			c.mismatch(draw.get("depth"), `an object, such as { compare: "always", write: false }`)
		}
		isMerged := func(key string) bool { return slices.Contains(mergedKeys, key) }
		p := c.pass(field{Node: overlay(pass.Node, draw.Node, isMerged), path: draw.path, at: draw.at})
		if number := len(c.def.Passes) - first + 1; number > 1 {
			p.Continues = true
			p.Name = fmt.Sprintf("%s, draw %d", c.def.Passes[first].Name, number)
		}
		c.def.Passes = append(c.def.Passes, p)
	}
	c.dropRepeats(reported)
}

func (c *checker) refuseInDraw(f field, keys []string) {
	for _, key := range keys {
		if f.has(key) {
			c.fault(f.get(key), "misplaced-field", "move it to the pass", "is the same for all the draws of a pass")
		}
	}
}

// overlay returns an object with the fields of top, and those of base that top lacks. Where both have an object under a
// key that isMerged accepts, those are overlaid too, at every depth.
func overlay(base, top *tree.Node, isMerged func(key string) bool) *tree.Node {
	merged := *top
	merged.Children = slices.Clone(top.Children)
	for _, inherited := range base.Children {
		i := slices.IndexFunc(merged.Children, func(own *tree.Node) bool { return own.Key == inherited.Key })
		if i < 0 {
			merged.Children = append(merged.Children, inherited)
			continue
		}
		if own := merged.Children[i]; isMerged(own.Key) && own.Kind == tree.Object && inherited.Kind == tree.Object {
			merged.Children[i] = overlay(inherited, own, func(string) bool { return true })
		}
	}
	return &merged
}

// dropRepeats keeps, of the diagnostics from an index on, only the first for each place and code. Otherwise a fault in
// a pass would be reported for each of its draws.
func (c *checker) dropRepeats(from int) {
	type finding struct {
		at         diag.Span
		code, hint string
	}
	seen := map[finding]bool{}
	kept := slices.DeleteFunc(c.diags[from:], func(d diag.Diagnostic) bool {
		key := finding{d.Span, d.Code, d.Hint}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	c.diags = c.diags[:from+len(kept)]
}

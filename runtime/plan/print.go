package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// String lists the passes and textures, as `weft plan` prints them.
func (p *Plan) String() string {
	var text strings.Builder
	state := "no state"
	if p.Stateful {
		state = "keeps state between frames"
	}
	size := p.MainOutput().Size
	passes := diag.Count(p.PassCount(), "pass")
	fmt.Fprintf(&text, "%dx%d, %s, %.1f MiB, %s\n", size.X, size.Y, passes, float64(p.Memory())/(1<<20), state)

	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\npass\tnode\tname\treads\twrites\tnotes")
	number := 0
	for i := range p.Passes {
		for step := range p.Passes[i].Steps() {
			number++
			reads, writes := p.accesses(step)
			nodes := p.joinNodes(step, "+", func(n *Node) string { return n.Path.String() })
			fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%s\t%s\n", number, nodes, step.Name, reads, writes, p.notes(step))
		}
	}
	fmt.Fprintln(w, "\nmemory\tsize\tformat\tlifetime")
	for i, t := range p.Textures {
		size := t.sizeText()
		if t.History > 0 {
			size += fmt.Sprintf(", %d frames", t.Sides())
		}
		fmt.Fprintf(w, "t%d\t%s\t%s\t%s %s\n", i, size, t.Format, t.Lifetime, t.Key)
	}
	for i, b := range p.Buffers {
		lifetime := Transient
		if b.IsState() {
			lifetime = Kept
		}
		kind := "buffer"
		if b.Pool > 1 {
			kind = fmt.Sprintf("pool of %d", b.Pool)
		}
		fmt.Fprintf(w, "b%d\t%d bytes\t%s\t%s %s\n", i, b.Size, kind, lifetime, b.Key)
	}
	fmt.Fprintln(w)
	for _, out := range p.Outputs {
		fmt.Fprintf(w, "output: t%d\n", out.Picture.Texture)
	}
	_ = w.Flush() // A Builder does not fail.

	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// PassCount returns the number of draws and dispatches that the outputs need, without repeats.
func (p *Plan) PassCount() int {
	n := 0
	for i := range p.Passes {
		if !p.Passes[i].Optional {
			n += 1 + len(p.Passes[i].After)
		}
	}
	return n
}

func (d TextureDesc) sizeText() string {
	size := fmt.Sprintf("%dx%d", d.Width, d.Height)
	if d.Depth > 0 {
		size += fmt.Sprintf("x%d", d.Depth)
	}
	if d.Layers > 0 {
		size += ", " + diag.Count(d.Layers, "layer")
	}
	if d.Samples > 0 {
		size += fmt.Sprintf(", %d samples", d.Samples)
	}
	if d.Levels > 1 {
		size += fmt.Sprintf(", %d levels", d.Levels)
	}
	return size
}

// Effects names the effects whose work a step does.
func (p *Plan) Effects(step *Pass) string {
	return p.joinNodes(step, " with ", func(n *Node) string { return string(n.Effect) })
}

// joinNodes joins the names of the nodes whose work a step does.
func (p *Plan) joinNodes(step *Pass, separator string, name func(*Node) string) string {
	var names []string
	for _, share := range step.Shares {
		names = append(names, name(&p.Nodes[share.Node]))
	}
	return strings.Join(slices.Compact(append(names, name(&p.Nodes[step.Node]))), separator)
}

// accesses lists the textures and buffers that a step reads, and those that it writes.
func (p *Plan) accesses(step *Pass) (reads, writes string) {
	var in, out []string
	for i, r := range p.Programs[step.Program].Resources {
		name := p.textureText(step.Bindings[i].Texture, step.Bindings[i].Part())
		if r.Kind == shaders.StorageBuffer {
			name = step.Bindings[i].bufferText()
		}
		if r.Writes {
			out = append(out, name)
		} else if r.Kind != shaders.Sampler {
			in = append(in, name)
		}
	}
	for b := range step.inputBuffers {
		in = append(in, b.bufferText())
	}
	for _, t := range step.Targets() {
		if t.Resolves {
			out = append(out, fmt.Sprintf("t%d", t.Samples))
		}
		out = append(out, p.textureText(t.Texture, attachmentPart(t.Level, t.Layer)))
	}
	if draw, ok := step.Work.(*Draw); ok && draw.Depth != nil && draw.Depth.Name != "" && !draw.Depth.ReadOnly {
		d := draw.Depth
		name := p.textureText(d.Texture, attachmentPart(d.Level, d.Layer))
		out = append(out, name)
		if !d.Overwrites {
			in = append(in, name)
		}
	}
	return strings.Join(in, " "), strings.Join(out, " ")
}

// textureText names a texture, with the part that is used if passes use its parts one at a time.
func (p *Plan) textureText(id TextureID, part effects.View) string {
	text := fmt.Sprintf("t%d", id)
	if int(id) >= len(p.Textures) || !p.Textures[id].hasParts() {
		return text
	}
	t := &p.Textures[id]
	part = t.Clamp(part)
	add := func(word string, first, count, all int) {
		if count == 1 && all > 1 {
			text += fmt.Sprintf(".%s%d", word, first)
		} else if count < all {
			text += fmt.Sprintf(".%s%d-%d", word, first, first+count-1)
		}
	}
	add("layer", part.Layer, part.Layers, t.Layers)
	add("level", part.Level, part.Levels, t.Levels)
	return text
}

func (b Binding) bufferText() string {
	if b.PoolOffset > 0 {
		return fmt.Sprintf("b%d+%d", b.Buffer, b.PoolOffset)
	}
	return fmt.Sprintf("b%d", b.Buffer)
}

func (p *Plan) notes(step *Pass) string {
	var notes []string
	add := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	switch work := step.Work.(type) {
	case *Draw:
		add(work.Indirect != nil, "indirect")
		add(work.Indirect == nil && work.Indices != nil, "%d indices", work.Vertices)
		add(work.Indirect == nil && work.Indices == nil && work.Vertices > fullScreenVertices,
			"%d vertices", work.Vertices)
		add(work.Instances > 1, "%d instances", work.Instances)
		add(work.InstancesBy != 0, "instanced by %s", p.Slots[work.InstancesBy].Name)
	case *Dispatch:
		add(work.Indirect != nil, "compute, indirect")
		add(work.Indirect == nil, "compute %dx%dx%d", work.Workgroups[0], work.Workgroups[1], work.Workgroups[2])
	case *BufferWrite:
		add(true, "queue")
	case *BufferCopy:
		add(work.Size > 0, "copy %d bytes", work.Size)
	case *TextureCopy:
		add(true, "copy %dx%dx%d", work.Size[0], work.Size[1], work.Size[2])
	case *GoCall:
		add(true, "written in Go")
	}
	add(!step.Once.IsZero(), "once")
	if draw, ok := step.Work.(*Draw); ok {
		notes = append(notes, draw.stateNotes()...)
	}
	add(step.Repeat > 1, "%d times", step.Repeat)
	add(step.RepeatBy != 0, "repeated by %s", p.Slots[step.RepeatBy].Name)
	add(len(step.RunIf)+len(step.SkipIf) > 0, "conditional")
	add(step.InSpan != 0, "follows its span")
	add(len(step.NeededIn) > 0, "needed only in spans")
	add(step.Optional, "optional")
	add(step.Still, "still")
	add(step.Unfused != "", "not fused because %s", step.Unfused)
	return strings.Join(notes, ", ")
}

// stateNotes describes the state of a draw. It leaves out what the draw modes of points and triangles imply.
func (d *Draw) stateNotes() (notes []string) {
	add := func(when bool, format string, args ...any) {
		if note := fmt.Sprintf(format, args...); when && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	add(d.Continues, "same render pass")
	r := d.Raster
	mesh := effects.Pass{DrawMode: effects.DrawTriangles}
	if r == mesh.State() && d.Depth != nil && d.Depth.Name == "" {
		r = effects.Raster{}
	}
	add(r.Topology != "" && r.Topology != effects.PointList, "%s", r.Topology)
	add(cmp.Or(r.CullMode, "none") != "none", "cull %s", r.CullMode)
	add(r.UsesDepth(), "depth %s", cmp.Or(r.DepthCompare, "always"))
	add(r.UsesDepth() && !r.DepthWrite, "no depth write")
	add(r.UsesStencil(), "stencil %d", d.StencilReference)
	add(r.Samples > 0, "%d samples", r.Samples)
	for _, t := range d.Targets {
		operation := map[string]string{"": "+", "add": "+", "subtract": "-"}[t.Blend.Op]
		add(t.Blend.Src != "", "blend %s %s %s", t.Blend.Src, cmp.Or(operation, t.Blend.Op), t.Blend.Dst)
		add(t.WriteMask != "", "writes %s", t.WriteMask)
	}
	add(d.Viewport != Viewport{}, "viewport %v", d.Viewport)
	add(!d.Scissor.Empty(), "scissor %v", d.Scissor)
	return notes
}

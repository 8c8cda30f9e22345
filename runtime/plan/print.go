package plan

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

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
		name := fmt.Sprintf("t%d", step.Bindings[i].Texture)
		if r.Kind == shaders.StorageBuffer {
			name = step.Bindings[i].bufferText()
		}
		if r.Writes {
			out = append(out, name)
		} else if r.Kind != shaders.Sampler {
			in = append(in, name)
		}
	}
	if draw, ok := step.Work.(*Draw); ok {
		for _, b := range draw.VertexBuffers {
			in = append(in, b.bufferText())
		}
	}
	for _, t := range step.Targets() {
		out = append(out, fmt.Sprintf("t%d", t.Texture))
	}
	return strings.Join(in, " "), strings.Join(out, " ")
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
		add(work.Vertices > fullScreenVertices, "%d vertices", work.Vertices)
		add(work.Instances > 1, "%d instances", work.Instances)
		add(work.InstancesBy != 0, "instanced by %s", p.Slots[work.InstancesBy].Name)
	case *Dispatch:
		add(true, "compute %dx%dx%d", work.Workgroups[0], work.Workgroups[1], work.Workgroups[2])
	case *BufferWrite:
		add(true, "queue")
	case *GoCall:
		add(true, "written in Go")
	}
	add(!step.Once.IsZero(), "once")
	if draw, ok := step.Work.(*Draw); ok {
		add(draw.Raster.Blend.Src != "", "blend %s + %s", draw.Raster.Blend.Src, draw.Raster.Blend.Dst)
		add(draw.Viewport != Viewport{}, "viewport %v", draw.Viewport)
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

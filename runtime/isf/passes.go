package isf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// maxHostTextures is the number of textures that every host lets one shader read.
const maxHostTextures = 16

// isfPass is one pass of the file. It runs its steps in order, and draws the picture of the last.
type isfPass struct {
	steps []*step
	order int
}

func (p *isfPass) result() *picture { return p.steps[len(p.steps)-1].result }

// buffer is one entry of the header's PASSES. The zero buffer is the host's own target.
type buffer struct {
	Target string `json:"TARGET,omitempty"`
	Float  bool   `json:"FLOAT,omitempty"`
	Width  string `json:"WIDTH,omitempty"`
	Height string `json:"HEIGHT,omitempty"`

	size     size
	lastRead int // the order of the last pass that needs what it now holds
}

// writeSteps writes the steps that the output needs, and shares them out among passes. It goes backwards, so that
// it knows all the uses of each step's picture.
func (x *exporter) writeSteps() (passes []*isfPass) {
	x.file.Printf("vec2 %s;\n", outputSize)
	written := 0
	for i, s := range slices.Backward(x.steps) {
		if len(s.result.uses) == 0 && i < len(x.steps)-1 {
			continue
		}
		written++
		if written > maxSteps {
			x.refuse(s.node, fmt.Sprintf("the file would pass the limit of %d draws", maxSteps))
			break
		}
		s.pass = sharedPass(s)
		if s.pass == nil {
			s.pass = &isfPass{}
			passes = append(passes, s.pass)
		}
		s.pass.steps = slices.Insert(s.pass.steps, 0, s)
		x.write(s)
	}
	slices.Reverse(passes)
	for i, p := range passes {
		p.order = i
	}
	return passes
}

// sharedPass returns the pass in which a step can run just ahead of all that read it, or nil.
func sharedPass(s *step) *isfPass {
	uses := s.result.uses
	elsewhere := func(u use) bool { return !u.ownOnly || u.by.pass != uses[0].by.pass }
	if len(uses) == 0 || s.program.Discards || slices.ContainsFunc(uses, elsewhere) {
		return nil
	}
	return uses[0].by.pass
}

// allocate gives each pass but the last a buffer. Pictures that are not needed at the same time share one.
func (x *exporter) allocate(passes []*isfPass) (buffers []*buffer) {
	for _, pass := range passes[:len(passes)-1] {
		p := pass.result()
		float := !strings.Contains(p.format, "8unorm")
		free := slices.IndexFunc(buffers, func(b *buffer) bool {
			return b.size == p.size && b.Float == float && b.lastRead < pass.order
		})
		if free < 0 {
			free = len(buffers)
			buffers = append(buffers, x.newBuffer(p.size, float))
		}
		p.buffer = buffers[free]
		for _, u := range p.uses {
			p.buffer.lastRead = max(p.buffer.lastRead, u.by.pass.order)
		}
	}
	return buffers
}

func (x *exporter) newBuffer(s size, float bool) *buffer {
	b := &buffer{Target: x.inputs.claim("weftBuffer"), Float: float, size: s}
	if s != fullSize {
		b.Width = s[0]
		b.Height = s[1]
	}
	return b
}

// stored returns a colour as a texture of that format would give it back.
func stored(colour, format string) string {
	if strings.Contains(format, "8unorm") {
		colour = "floor(clamp(" + colour + ", 0.0, 1.0) * 255.0 + 0.5) / 255.0"
	}
	switch len(format) - len(strings.TrimLeft(format, "rgba")) {
	case 1:
		return "vec4((" + colour + ").r, 0.0, 0.0, 1.0)"
	case 2:
		return "vec4((" + colour + ").rg, 0.0, 1.0)"
	}
	return colour
}

// header is the JSON at the top of the file.
type header struct {
	Version     string    `json:"ISFVSN"`
	Description string    `json:"DESCRIPTION"`
	Categories  []string  `json:"CATEGORIES"`
	Inputs      []input   `json:"INPUTS"`
	Passes      []*buffer `json:"PASSES,omitempty"`
}

// assemble completes the file.
func (x *exporter) assemble(passes []*isfPass) []byte {
	buffers := x.allocate(passes)
	// The pictures were met from the output backwards. The first image of the graph is to be the main input.
	slices.SortStableFunc(x.pictures, func(a, b *picture) int { return x.feedOrder(a) - x.feedOrder(b) })
	for _, p := range x.pictures {
		x.define(p)
	}
	h := header{Version: "2", Description: "Made with Weft", Categories: []string{"Weft"}}
	h.Inputs = append(append([]input{}, x.inputs.images...), x.inputs.controls...)
	h.Passes = x.writeMain(passes)
	if count := len(buffers) + len(x.inputs.images); count > maxHostTextures {
		const message = "the file has %d images and buffers, and some hosts allow only %d"
		x.findings.Add(diag.Warningf(diag.Span{}, "limit", message, count, maxHostTextures))
	}
	text, _ := json.MarshalIndent(h, "", "  ") // Its numbers are finite.
	// A label must not end the comment, and so become code.
	text = bytes.ReplaceAll(text, []byte("*/"), []byte(`*\/`))
	return fmt.Appendf(nil, "/*%s*/\n\n%s", text, x.file)
}

func (x *exporter) feedOrder(p *picture) int {
	for i, n := range x.plan.Nodes {
		if p.feed != nil && n.Path == p.feed.Node {
			return i
		}
	}
	return -1
}

// writeMain writes the function that runs one pass, and returns the header's list of passes.
func (x *exporter) writeMain(passes []*isfPass) (listed []*buffer) {
	var branches []string
	var anchor *buffer // one that has the host's size, which a smaller pass can ask it for
	for _, pass := range passes {
		target := pass.result().buffer
		size := "RENDERSIZE"
		switch {
		case target == nil:
			target = &buffer{}
		case target.size == fullSize:
			anchor = target
		case anchor == nil:
			anchor = x.newBuffer(fullSize, false)
			listed = append(listed, anchor)
			branches = append(branches, "        gl_FragColor = vec4(0.0);\n")
			fallthrough
		default:
			size = "IMG_SIZE(" + anchor.Target + ")"
		}
		branch := fmt.Sprintf("        %s = %s;\n", outputSize, size)
		for _, s := range pass.steps {
			variable := s.result.name + "colour"
			if s.result == pass.result() {
				variable = "gl_FragColor"
			}
			branch += fmt.Sprintf("        %s = %s;\n", variable, stored(s.call, s.result.format))
		}
		listed = append(listed, target)
		branches = append(branches, branch)
	}
	x.file.Printf("\nvoid main() {\n%s", &x.values.statements)
	if len(branches) == 1 {
		x.file.Printf("%s}\n", strings.ReplaceAll(branches[0], "        ", "    "))
		return nil
	}
	for i, branch := range branches {
		x.file.Printf("    if (PASSINDEX == %d) {\n%s    }\n", i, branch)
	}
	x.file.Printf("}\n")
	return listed
}

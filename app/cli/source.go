package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// source is the part of a command line that says what to draw.
type source struct {
	File        string    `arg:"" help:"The project, program or shader."`
	Size        size      `placeholder:"WxH" help:"The render size, instead of the file's."`
	Set         []setting `placeholder:"NODE.PARAM=VALUE" sep:"none" help:"${setHelp}"`
	NoOptimize  bool      `help:"Run every pass as it was written, each with textures of its own."`
	OptimizeAll bool      `help:"Optimise a large graph in full. It starts later, and its frames are faster."`
	DrawsOnly   bool      `help:"Keep full-screen passes as draws, even where compute passes are faster."`
}

type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	w, h, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(string(text)), "×", "x"), "x")
	width, errW := strconv.Atoi(w)
	height, errH := strconv.Atoi(h)
	if errW != nil || errH != nil {
		return fmt.Errorf("%q is not a size such as 1920x1080", text)
	}
	if min(width, height) < 1 || max(width, height) > plan.MaxTextureSize {
		return fmt.Errorf("each side must be from 1 to %d", plan.MaxTextureSize)
	}
	*s = size{width, height}
	return nil
}

// setting is the argument of one --set flag. It has no node if it names an input of a shader.
type setting struct{ node, param, value string }

// Decode is called by the parser.
func (s *setting) Decode(ctx *kong.DecodeContext) error {
	text, err := nextArgument(ctx, "value")
	if err != nil {
		return err
	}
	name, value, _ := strings.Cut(text, "=")
	dot := strings.LastIndex(name, ".")
	if dot == 0 || name == "" || value == "" {
		return fmt.Errorf("%q is not a setting such as glow1.radius=20", text)
	}
	*s = setting{strings.TrimSpace(name[:max(dot, 0)]), strings.TrimSpace(name[dot+1:]), value}
	return nil
}

// open reads the file and applies the size and settings.
func (s *source) open(c *invocation) (*project.Project, error) {
	if s.File == "" {
		return nil, usageError("the file name is empty")
	}
	for _, setting := range s.Set {
		if setting.node == "" && !project.IsShader(s.File) {
			const message = "--set: %q is not a setting such as glow1.radius=20"
			return nil, usageError(fmt.Sprintf(message, setting.param+"="+setting.value))
		}
	}
	p, err := project.Open(s.File, c.libraries)
	if err != nil {
		return nil, err
	}
	c.report(p.Warnings)
	if wanted := cmp.Or(s.Size, s.inputSize(p)); wanted != (size{}) {
		if p.Doc, err = (graph.SetSize{Width: wanted.width, Height: wanted.height}).Apply(p.Doc); err != nil {
			return nil, err
		}
	}
	for _, setting := range s.Set {
		if p.Doc, err = setting.apply(c, p.Doc, p.Library.Catalog()); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// inputSize returns the size of the picture that a setting gives to the main input of a shader, or the zero size.
func (s *source) inputSize(p *project.Project) size {
	for _, setting := range s.Set {
		if setting.node != "" {
			continue
		}
		def, _ := p.Library.Catalog().Lookup(p.Doc.Nodes[p.Doc.Output].Effect) // It is the shader, which has loaded.
		if port, _ := project.PortNamed(def, setting.param); port == effects.MainPort {
			if picture, ok := project.PictureSize(setting.value); ok {
				return size{picture.X, picture.Y}
			}
		}
	}
	return size{}
}

// plan starts planning an open file. Any node that cannot run is an error.
func (s *source) plan(c *invocation, p *project.Project) (*export.Planning, error) {
	options := export.PlanOptions{DrawsOnly: s.DrawsOnly}
	options.Options = plan.Options{NoOptimize: s.NoOptimize, Tune: export.Tuning(s.OptimizeAll)}
	planning, findings := export.Plan(p.Doc, p.Library.Catalog(), p.Path, options)
	if findings.HasErrors() {
		return nil, findings
	}
	c.report(findings)
	return planning, nil
}

// start opens the file while an engine opens the GPU. Unless it fails, the caller ends the process.
func (s *source) start(c *invocation) (*host.Process, *project.Project, error) {
	process, err := c.startEngine()
	if err != nil {
		return nil, nil, err
	}
	p, err := s.open(c)
	if err != nil {
		process.Kill()
	}
	return process, p, err
}

func (s setting) apply(c *invocation, doc *graph.Document, cat *effects.Catalog) (*graph.Document, error) {
	if next, isInner, err := s.applyInside(c, doc, cat); isInner {
		return next, err
	}
	at := diag.Span{File: fmt.Sprintf("--set %s.%s", s.node, s.param)}
	if s.node == "" {
		at.File = "--set " + s.param
	}
	n, err := nodeNamed(doc, at.File, cmp.Or(s.node, string(doc.Output)))
	if err != nil {
		return nil, err
	}
	def, ok := doc.Catalog(cat).Lookup(n.Effect)
	if !ok {
		return doc, nil // Planning reports the missing effect.
	}
	if port, ok := project.PortNamed(def, s.param); ok && s.node == "" {
		return project.WirePicture(doc, cat, n.ID, port, s.value)
	}
	param, ok := def.Param(s.param)
	if !ok && s.node == "" && effects.PictureMedia.Has(s.value) && project.Mentions(def, s.param) {
		// The name is not mistyped. Most likely the code that reads the picture has been commented out.
		c.report(diag.List{diag.Warningf(at, "unread-input", "%s does not read %s", def.ID, s.param)})
		return doc, nil
	}
	if !ok {
		fault := diag.Errorf(at, "unknown-parameter", "%s has no parameter %q", def.ID, s.param)
		known := def.ParamNames()
		if s.node == "" && def.InputName != "" {
			known = append(known, def.InputName)
		}
		return nil, diag.List{fault.WithHint(suggest(s.param, known, "parameters"))}
	}
	value, driver, findings := dsl.ParseValue(param, s.value, cat)
	for i := range findings {
		findings[i].Span = at
	}
	if findings.HasErrors() {
		return nil, findings
	}
	c.report(findings)
	doc, err = replaceDrivers(doc, n, param.Name, driver)
	if err != nil {
		return nil, diag.List{diag.Errorf(at, graph.FormulaCode, "%v", err)}
	}
	if !value.IsSet() {
		return doc, nil
	}
	return graph.SetValue{Node: n.ID, Param: param.Name, Value: value}.Apply(doc)
}

// replaceDrivers gives a parameter a driver, which may be nil, in place of its own and those of its components.
// A formula that reads the parameter's own value is stacked on the old driver instead, and leaves the components alone.
func replaceDrivers(doc *graph.Document, n *graph.Node, param string, driver expr.Expr) (*graph.Document, error) {
	whole := graph.Whole(param)
	stacks := false
	if formula, ok := driver.(expr.Formula); ok {
		stacks = formula.Over == nil && formula.ReadsOwnValue()
		if stacks {
			formula.Over = expr.Base(n.Drivers[whole])
		}
		driver = doc.WithIDs(formula)
	}
	var batch graph.Batch
	for _, target := range n.Targets() {
		if target.Param == param && !stacks {
			batch.Edits = append(batch.Edits, graph.SetDriver{Node: n.ID, Target: target})
		}
	}
	batch.Edits = append(batch.Edits, graph.SetDriver{Node: n.ID, Target: whole, Driver: driver})
	return batch.Apply(doc)
}

// findNode returns the node with that ID, or else the only one with that display name or effect.
// If there is no such node, it returns the IDs of all the nodes.
func findNode(doc *graph.Document, name string) (*graph.Node, []string) {
	if n := doc.Nodes[graph.NodeID(name)]; n != nil {
		return n, nil
	}
	var ids []string
	var matches []*graph.Node
	for _, id := range doc.IDs() {
		ids = append(ids, string(id))
		if n := doc.Nodes[id]; n.Name == name || n.Effect.Func() == name {
			matches = append(matches, n)
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	return nil, ids
}

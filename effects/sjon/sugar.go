package sjon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/wgsl"
)

// overCanvasKey makes a (dispatch …) cover the canvas. It has a space, so only sugar can write it.
const overCanvasKey = "over canvas"

// expand returns the forms of a file, with plain forms in the place of its sugar.
func (r *reader) expand(nodes []*syntax.Node) []*syntax.Node {
	e := expansion{r: r}
	for _, n := range nodes {
		switch {
		case len(e.forms) >= maxForms:
			r.fail(n.Span, codeLimit, "the file has more forms than the limit of %d", maxForms)
		case n.Kind == syntax.Form && n.Text == "init":
			r.attempt(func() { r.read(n, e.expandInit) })
		case n.Kind == syntax.Form && n.Text == "pass-graph":
			r.attempt(func() { r.read(n, e.expandGraph) })
		default:
			e.forms = append(e.forms, n)
		}
	}
	if r.diags.HasErrors() {
		r.stop() // Whatever names the forms that were not made would only add to the errors.
	}
	return e.forms
}

type expansion struct {
	r     *reader
	forms []*syntax.Node
}

// add adds the forms of a template, as if they were written at one place. The symbol $N in the template stands for
// the value with the index N.
func (e *expansion) add(at diag.Span, template string, values ...*syntax.Node) {
	nodes, err := syntax.Parse(at.File, template)
	e.r.check(err)
	var fill func(n *syntax.Node) *syntax.Node
	fill = func(n *syntax.Node) *syntax.Node {
		if len(n.Text) == 2 && n.Text[0] == '$' {
			return values[n.Text[1]-'0']
		}
		n.Span = at
		for i := range n.Items {
			n.Items[i] = fill(n.Items[i])
		}
		for i, pair := range n.Pairs {
			n.Pairs[i] = syntax.Pair{Key: strings.ReplaceAll(pair.Key, "_", " "), Span: at, Value: fill(pair.Value)}
		}
		return n
	}
	for _, n := range nodes {
		e.forms = append(e.forms, fill(n))
	}
}

// symbol returns a symbol that is made from the name of a form.
func symbol(name *syntax.Node, suffix string) *syntax.Node {
	return &syntax.Node{Kind: syntax.Symbol, Span: name.Span, Text: name.Text + suffix}
}

func (e *expansion) expandInit(f *form) {
	name := f.need("name").of(syntax.Symbol)
	e.add(f.Span, `
		(compute-pipeline :name $1 :layout auto (compute :module $3))
		(bind-group :name $2 :layout $1 (entry :binding 0 :buffer $4))
		(compute-pass :name $0 :pipeline $1 :bind-groups [$2] (dispatch :workgroups $5))`,
		name, symbol(name, "__pipe"), symbol(name, "__bg"),
		f.need("module").Node, f.need("buffer").Node, f.need("workgroups").Node)
}

// graphInput is something that the WGSL of a (pass …) may use without declaring it.
type graphInput struct {
	variable    string
	declaration string // what follows its @group and @binding
	entry       string // the keys of the entry that binds it
}

// The WGSL that the passes of a graph may use.
const (
	timeDeclaration = "var<uniform> pngine: PngineInputs;\n" +
		"struct PngineInputs { time: f32, width: f32, height: f32, aspect: f32 }"
	pointerDeclaration = "var<uniform> pointer: PointerInputs;\n" +
		"struct PointerInputs { x: f32, y: f32, clickX: f32, clickY: f32, dx: f32, dy: f32, buttons: f32, " +
		"pressure: f32, modifiers: f32, scrollX: f32, scrollY: f32, _pad: f32 }"
	triangleStage = "@vertex fn pass_triangle(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {\n" +
		"return vec4f(select(-1.0, 3.0, index == 1u), select(-1.0, 3.0, index == 2u), 0.0, 1.0); }"
)

// graph is a (pass-graph …) while it is expanded.
type graph struct {
	*expansion
	inputs []graphInput // those that every later pass may use
	steps  []string
	writes map[string]string // the (write-buffer …) for each of the runtime's values that a pass uses
}

func (e *expansion) expandGraph(f *form) {
	g := graph{expansion: e, writes: map[string]string{}, inputs: []graphInput{
		{"pngine", timeDeclaration, ":buffer __time"},
		{"pointer", pointerDeclaration, ":buffer __pointer"},
		{"samp", "var samp: sampler;", ":sampler __sampler"},
	}}
	const maxPasses = 64
	f.each(quantity{1, maxPasses}, "pass", func(pass *form) { g.addPass(pass, pass.Node == f.Items[len(f.Items)-1]) })
	e.add(f.Span, fmt.Sprintf(`
		(buffer :name __time :size %d :usage [uniform copy-dst])
		(buffer :name __pointer :size %d :usage [uniform copy-dst])
		(sampler :name __sampler :mag-filter linear :min-filter linear)
		(queue :name __inputs %s %s)
		(frame :name main :before [__inputs] :perform [%s])`,
		inputSizes[timeInputs], inputSizes[pointerInputs], g.writes["pngine"], g.writes["pointer"],
		strings.Join(g.steps, " ")))
}

func (g *graph) addPass(f *form, isLast bool) {
	name := effects.ToName(f.name()) // Later passes read it under this name in WGSL.
	for _, key := range []string{"file", "init"} {
		if v := f.get(key); v.given() {
			what := map[string]string{"file": "WebAssembly, which :file of (pass …) needs", "init": ":init of (pass …)"}
			g.r.refuse(v.Span, what[key], "write plain forms, and fill a buffer with (init …)")
		}
	}
	code := f.need("code").of(syntax.String)
	file, faults := wgsl.Parse(g.r.top.File, g.r.place(code).Text)
	if faults.HasErrors() {
		g.r.stop(faults...)
	}
	fragments, computes := stageFunctions(file, "fragment"), stageFunctions(file, "compute")
	if (fragments == nil) == (computes == nil) {
		g.r.fail(f.Span, "pass-graph", "the code of a pass needs @fragment functions or @compute functions, not both")
	}

	own := name + "__tex"
	g.addTexture(f.Span, own)
	inputs := slices.Clone(g.inputs)
	feedback := f.get("feedback")
	if feedback.flag(false) {
		if isLast {
			feedback.fail("pass-graph", "cannot be true in the last pass; feed back in an earlier one, and read that")
		}
		g.addTexture(f.Span, name+"__prev")
		inputs = append(inputs, textureInput("prev_"+name, name+"__prev"))
	}
	if computes != nil {
		screen := graphInput{"screen", "var screen: texture_storage_2d<rgba8unorm, write>;", ":texture " + own}
		entries := g.addModule(name, code, file, append(inputs, screen))
		g.addDispatches(f.Span, name, entries, computes)
		if isLast {
			g.addCopy(f.Span, name+"__show", own, canvasView)
		}
	} else {
		entries := g.addModule(name, code, file, append(inputs, textureInput("postTex", own)))
		g.addDraws(f.Span, name, entries, fragments, isLast)
	}
	if feedback.flag(false) {
		g.addCopy(f.Span, name+"__keep", own, name+"__prev")
	}
	g.inputs = append(g.inputs, textureInput(name, own))
}

// stageFunctions lists the functions that have a stage's attribute.
func stageFunctions(file *wgsl.File, stage string) (names []string) {
	for _, d := range file.Decls {
		if slices.ContainsFunc(d.Attrs, func(a wgsl.Attr) bool { return a.Text == stage }) {
			names = append(names, d.Name.Text)
		}
	}
	return names
}

func textureInput(variable, texture string) graphInput {
	return graphInput{variable, "var " + variable + ": texture_2d<f32>;", ":texture " + texture}
}

func (g *graph) addTexture(at diag.Span, name string) {
	g.add(at, `(texture :name `+name+` :size canvas :format rgba8unorm
		:usage [texture-binding storage-binding render-attachment copy-src copy-dst])`)
}

func (g *graph) addCopy(at diag.Span, name, from, to string) {
	const template = "(queue :name %s (copy-texture-to-texture (source :texture %s) (destination :texture %s)))"
	g.add(at, fmt.Sprintf(template, name, from, to))
	g.steps = append(g.steps, name)
}

// addModule adds a pass's code, followed by the declarations of the inputs that it uses and does not declare itself.
// It returns the entries that bind them.
func (g *graph) addModule(name string, code *syntax.Node, file *wgsl.File, inputs []graphInput) (entries string) {
	declarations := []string{"", triangleStage}
	for number, in := range inputs {
		if !lacks(file, in.variable) {
			continue
		}
		declarations = append(declarations, fmt.Sprintf("@group(0) @binding(%d) %s", number, in.declaration))
		entries += fmt.Sprintf("(entry :binding %d %s)", number, in.entry)
		if source, ok := map[string]string{"pngine": timeInputs, "pointer": pointerInputs}[in.variable]; ok {
			g.writes[in.variable] = fmt.Sprintf("(write-buffer %s :data %s)", in.entry, source)
		}
	}
	whole := *code
	whole.Text = wgslOf(code) + strings.Join(declarations, "\n")
	whole.OneLine = false
	g.add(code.Span, "(shader-module :name "+name+"__shader :code $0)", &whole)
	return entries
}

func (g *graph) addDispatches(at diag.Span, name, entries string, functions []string) {
	for _, function := range functions {
		step := name + "__" + function
		g.add(at, fmt.Sprintf(`
			(compute-pipeline :name %[1]s__pipe :layout auto (compute :module %[2]s__shader :entry %[3]s))
			(bind-group :name %[1]s__bg :layout %[1]s__pipe %[4]s)
			(compute-pass :name %[1]s :pipeline %[1]s__pipe :bind-groups [%[1]s__bg] (dispatch :over_canvas true))`,
			step, name, function, entries))
		g.steps = append(g.steps, step)
	}
}

// addDraws adds the draw of a pass's function fs, or else of its first. In the last pass, a function post follows it.
func (g *graph) addDraws(at diag.Span, name, entries string, functions []string, isLast bool) {
	draw := func(step, function, target string) {
		g.add(at, fmt.Sprintf(`
			(render-pipeline :name %[1]s__pipe :layout auto (vertex :module %[2]s__shader :entry pass_triangle)
				(fragment :module %[2]s__shader :entry %[3]s (target :format rgba8unorm)))
			(bind-group :name %[1]s__bg :layout %[1]s__pipe %[4]s)
			(render-pass :name %[1]s :pipeline %[1]s__pipe :bind-groups [%[1]s__bg] (draw :vertex-count 3)
				(color-attachment :view %[5]s :load-op clear :store-op store :clear-value [0 0 0 1]))`,
			step, name, function, entries, target))
		g.steps = append(g.steps, step)
	}
	first := functions[max(slices.Index(functions, "fs"), 0)]
	switch {
	case !isLast:
		draw(name, first, name+"__tex")
	case first != "post" && slices.Contains(functions, "post"):
		draw(name, first, name+"__tex")
		draw(name+"__post", "post", canvasView)
	default:
		draw(name, first, canvasView)
	}
}

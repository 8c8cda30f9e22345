package validate

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

const (
	maxSteps  = 2048 // in one list of a frame
	maxFrames = 64
)

var (
	frameSchema = schema{"in a frame", []string{"init", "before", "perform"}}
	initSchema  = schema{"in an init", []string{
		"buffer", "program", "workgroups", "threads", "entryPoint", "uniforms", "buffers", "constants",
	}}
)

// symbol is something that a name refers to. Buffers, inits, queues, passes and frames share one namespace.
type symbol struct {
	kind  string
	index int   // into Passes for a pass or an init, and into Queues for a queue
	field field // its declaration
	used  bool
}

// declare adds a name to the symbol table. If two declarations have the same name, the fault is reported at the one
// that comes later in the file.
func (c *checker) declare(f field, name, kind string) *symbol {
	s := &symbol{kind: kind, field: f}
	existing := c.symbols[name]
	if existing == nil {
		c.symbols[name] = s
		return s
	}
	first, second := existing.field, f
	if first.at.Line > second.at.Line || first.at.Line == second.at.Line && first.at.Col > second.at.Col {
		first, second = second, first
	}
	c.fault(second, "duplicate_cross_ref_target", "rename one of them",
		"%q is already the name of %s", name, first.path)
	return s
}

// namesOf returns the sorted names of the symbols of those kinds.
func (c *checker) namesOf(kinds ...string) []string {
	isOtherKind := func(name string) bool { return !slices.Contains(kinds, c.symbols[name].kind) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.symbols)), isOtherKind)
}

// requireKey is like require, but reports the diagnostic code that schedules use.
func (c *checker) requireKey(f field, example string) bool {
	if !f.given() {
		c.fault(f, "missing_required_key", "add it, such as "+example, "is missing")
	}
	return f.given()
}

// schedule reads the inits, queues and frames, once the passes are known.
func (c *checker) schedule(effect field) {
	frames := effect.get("frames")
	passCount := len(c.def.Passes)
	if frames.given() {
		c.declarePasses()
	}
	for entry := range c.children(effect.get("inits"), tree.Object, maxPasses) {
		c.declare(entry, entry.Key, "init").index = len(c.def.Passes)
		c.def.Passes = append(c.def.Passes, c.init(entry))
	}
	for entry := range c.children(effect.get("queues"), tree.Object, maxPasses) {
		c.declare(entry, entry.Key, "queue").index = len(c.def.Queues)
		c.def.Queues = append(c.def.Queues, c.queue(entry))
	}
	for entry := range c.children(frames, tree.Object, maxFrames) {
		c.declare(entry, entry.Key, "frame")
		if c.object(entry, frameSchema) {
			c.def.Frames = append(c.def.Frames, c.frame(entry))
		}
	}
	if frames.is(tree.Object) && len(frames.Children) == 0 {
		c.mismatch(frames, "at least one frame")
	}
	for _, name := range c.namesOf("pass", "init", "queue") {
		if s := c.symbols[name]; !s.used && !c.broken {
			c.warn(s.field, "unscheduled", "name it in a frame, or remove it", "no frame runs %q", name)
		}
	}
	c.checkHandedOn(effect)
	if !frames.given() {
		c.def.Passes = c.def.Passes[:passCount] // Otherwise the inits would run in every frame.
	}
	if len(c.def.Frames) > 1 {
		c.sceneParam(effect)
	}
}

// declarePasses adds the passes to the symbol table. A pass with no name takes the name of its program.
func (c *checker) declarePasses() {
	for i, p := range c.def.Passes {
		if !p.Continues {
			c.declare(field{path: fmt.Sprintf("passes[%d]", i), at: p.Span}, p.Name, "pass").index = i
		}
	}
}

// init reads the short form of a compute pass that fills one buffer.
func (c *checker) init(f field) effects.Pass {
	p := effects.Pass{Name: f.Key, Span: f.at, Repeat: 1}
	if !c.object(f, initSchema) {
		return p
	}
	if b := c.bufferNamed(f.get("buffer"), "storage"); b != nil {
		p.InitBuffer = b.Name
		if b.PerPixel || b.Transient {
			c.fault(f.get("buffer"), "buffer", "fill it in a pass of every frame",
				"an init runs once, and %q does not keep its contents", b.Name)
		}
	}
	if c.requireKey(f.get("program"), `program: "seed"`) {
		p.Program = c.program(f.get("program"))
	}
	if !f.has("threads") {
		c.requireKey(f.get("workgroups"), "workgroups: [64]")
	}
	p.Workgroups = c.workgroups(f.get("workgroups"))
	p.EntryPoint = c.name(f.get("entryPoint"))
	p.Uniforms = c.bindings(f.get("uniforms"), maxEntries, c.text)
	p.Defines = c.passDefines(f.get("constants"))
	c.passBuffers(f, &p)
	return p
}

func (c *checker) frame(f field) effects.Schedule {
	c.requireKey(f.get("perform"), `perform: ["draw"]`)
	frame := effects.Schedule{Name: f.Key}
	once := map[string]field{}
	for item, step := range c.steps(f.get("init"), "a compute pass or an init", "pass", "init") {
		if once[item.Text].given() {
			c.fault(item, "repeated-init", "name it once",
				"names %s more than once, but an init runs once for each load", item.Describe())
		}
		once[item.Text] = item
		frame.Init = append(frame.Init, step)
	}
	for _, step := range c.steps(f.get("before"), "a queue", "queue") {
		frame.Steps = append(frame.Steps, step)
	}
	for item, step := range c.steps(f.get("perform"), "a pass or a queue", "pass", "init", "queue") {
		if once[item.Text].given() {
			c.warn(once[item.Text], "init-and-perform", "keep it in one of the two",
				"%s runs once as an init and also in every frame, so it runs twice in the first", item.Describe())
			delete(once, item.Text)
		}
		frame.Steps = append(frame.Steps, step)
	}
	return frame
}

// steps yields the entries of a frame's list that name a symbol of one of those kinds. want describes the kinds for
// messages.
func (c *checker) steps(f field, want string, kinds ...string) iter.Seq2[field, effects.Step] {
	return func(yield func(field, effects.Step) bool) {
		if f.is(tree.Array) && len(f.Children) > maxSteps {
			c.fault(f, "vector_too_long", "give a pass a repeat instead",
				"has %d entries, and the limit is %d", len(f.Children), maxSteps)
			return
		}
		for item := range c.items(f) {
			s := c.symbols[item.Text]
			switch {
			case !item.is(tree.String):
				c.mismatch(item, "the name of "+want)
			case s == nil:
				c.fault(item, effects.NotCrossRef, suggest(item.Text, c.namesOf(kinds...)),
					"nothing is named %s", item.Describe())
			case !slices.Contains(kinds, s.kind):
				c.fault(item, effects.NotCrossRef, "name "+want,
					"%s is %s, which cannot stand here", item.Describe(), s.field.path)
			default:
				s.used = true
				if !yield(item, effects.Step{Span: item.at, Queue: s.kind == "queue", Index: s.index}) {
					return
				}
			}
		}
	}
}

// sceneParam adds the parameter that picks a frame, or checks the one that the definition has.
func (c *checker) sceneParam(effect field) {
	var names []string
	for _, frame := range c.def.Frames {
		names = append(names, frame.Name)
	}
	p := c.param(effects.SceneParam)
	declared := effect.get("globals").get(effects.SceneParam)
	if p == nil {
		c.addParam(effects.NewSceneParam(names, effect.get("frames").at))
		return
	}
	if !p.Default.IsScalar() {
		c.fault(declared, "bad-value", `give it the type "int"`, "picks among the frames, so it must be a number")
	}
	for _, own := range p.Choices {
		if i := slices.Index(names, own.Name); i >= 0 && own.Value.Num != float64(i) {
			c.fault(declared, "bad-value", "frames count from 0, in the order in which they are written",
				"the choice %q must be %d", own.Name, i)
		}
	}
}

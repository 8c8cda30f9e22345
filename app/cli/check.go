package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// checkSize is the width and the height at which an effect is planned, so that its shaders can be tried on the GPU.
const checkSize = 64

type checkCommand struct {
	Paths []string `arg:"" name:"path" help:"${checkPathHelp}"`
	JSON  bool     `name:"json" help:"Print the findings as an array on standard output."`
	Watch bool     `help:"Stay, and check again whenever a file changes."`
}

// checker gathers the findings of one run of weft check.
type checker struct {
	*invocation
	process  *host.Process // nil until it is needed, and again after a crash
	planner  plan.Planner
	findings diag.List
	effects  int // how many effects have been checked
	files    int // how many programs and projects have been checked
}

func (cmd *checkCommand) Run(c *invocation) error {
	if cmd.Watch {
		return c.watch(cmd.Paths, func(context.Context, *watcher) error { return cmd.once(c) })
	}
	return cmd.once(c)
}

func (cmd *checkCommand) once(c *invocation) error {
	ch := checker{invocation: c}
	defer ch.stopEngine()
	for _, path := range cmd.Paths {
		if err := ch.record(ch.check(path)); err != nil {
			return err
		}
	}
	findings := distinct(ch.findings)
	findings.Sort()
	findings.QuoteFiles()
	if cmd.JSON {
		if err := c.printJSON(findings); err != nil {
			return err
		}
	} else {
		for _, d := range findings {
			c.say("%s", withExcerpt(d))
		}
		fmt.Fprintln(c.Stdout, ch.summary(findings))
	}
	if findings.HasErrors() {
		return errReported
	}
	return nil
}

func (ch *checker) summary(findings diag.List) string {
	var bySeverity [diag.Note + 1]int
	for _, d := range findings {
		bySeverity[d.Severity]++
	}
	return fmt.Sprintf("checked %s and %s: %s, %s", diag.Count(ch.effects, "effect"), diag.Count(ch.files, "graph"),
		diag.Count(bySeverity[diag.Error], "error"), diag.Count(bySeverity[diag.Warning], "warning"))
}

// record adds err to the findings if it is a fault in the input. It returns any other error.
func (ch *checker) record(err error) error {
	var faults diag.List
	var crash *host.Crash
	switch {
	case errors.As(err, &faults):
		ch.findings.Add(faults...)
	case errors.As(err, &crash) && crash.Activity.Span.File != "":
		ch.findings.Add(crash.Diagnostic())
		ch.stopEngine()
	default:
		return err
	}
	return nil
}

func (ch *checker) check(path string) error {
	if _, err := os.Stat(path); err != nil {
		return project.Unreadable(path, err)
	}
	if dir, ok := effectsAt(path); ok {
		return ch.checkLibrary(dir)
	}
	if hasGraphExt(path) {
		return ch.checkGraph(path)
	}
	fault := diag.Errorf(diag.Span{File: path}, "file", "this is not part of an effect, a program or a project")
	return diag.List{fault}
}

func (ch *checker) checkGraph(path string) error {
	ch.files++
	p, err := project.Open(path, ch.libraries)
	if err != nil {
		return err
	}
	everyNode := plan.Options{Watch: p.Doc.ExpandedIDs(p.Library.Catalog())}
	compiled, findings := export.Compile(&ch.planner, p.Doc, p.Library.Catalog(), p.Path, everyNode)
	ch.findings.Add(slices.Concat(p.Warnings, findings, p.Outside())...)
	if compiled != nil {
		ch.findings.Add(engine.CheckClips(context.Background(), compiled)...)
	}
	return ch.tryOnEngine(compiled, false)
}

// checkLibrary checks the effects below dir.
func (ch *checker) checkLibrary(dir string) error {
	lib, err := project.OpenLibrary(including(ch.libraries, dir))
	if err != nil {
		return err
	}
	cat := lib.Catalog()
	before := ch.effects
	for _, d := range lib.Findings() {
		if filetree.Within(d.Span.File, dir) {
			ch.findings.Add(d)
		}
	}
	for _, id := range cat.Faulty() {
		if origin, _ := lib.Origin(id); filetree.Within(origin.Job.File(), dir) {
			ch.effects++
			ch.findings.Add(cat.Faults(id)...) // The faults may be in an imported file that is outside dir.
		}
	}
	for _, def := range cat.All() {
		if !def.Builtin && filetree.Within(def.Span.File, dir) {
			ch.effects++
			if err := ch.record(ch.checkEffect(def, cat)); err != nil {
				return err
			}
		}
	}
	if ch.effects == before {
		const message = "there is no definition.js, definition.json, component.weft or shader here or below"
		fault := diag.Errorf(diag.Span{File: dir}, "file", message)
		return diag.List{fault.WithHint("programs and projects are checked by name, such as *.dsl")}
	}
	return nil
}

// checkEffect checks an effect's shaders against its definition, and then has the engine compile them.
func (ch *checker) checkEffect(def *effects.Definition, cat *effects.Catalog) error {
	findings := validate.Shaders(def)
	ch.findings.Add(findings...)
	if def.Body != nil {
		ch.findings.Add(project.CheckComponent(cat, def)...)
	}
	doc := graph.New()
	doc.Width, doc.Height = checkSize, checkSize
	doc.Output = graph.NodeID(def.ID.Func())
	doc.Nodes[doc.Output] = &graph.Node{ID: doc.Output, Effect: def.ID, Span: def.Span}
	compiled, planned := ch.planner.Compile(doc, cat, plan.Options{NoOptimize: true, Watch: doc.ExpandedIDs(cat)})
	// The planner finds the effect's mistakes again, but only warns of them.
	ch.findings.Add(slices.DeleteFunc(planned, func(p diag.Diagnostic) bool {
		same := func(d diag.Diagnostic) bool { return d.Span == p.Span && d.Message == p.Message }
		return slices.ContainsFunc(findings, same)
	})...)
	return ch.tryOnEngine(compiled, def.Script.Update || def.Script.AsyncInit)
}

// tryOnEngine loads a plan, which may be nil, into the engine, and draws a frame of it if asked to.
func (ch *checker) tryOnEngine(p *plan.Plan, draw bool) (err error) {
	if p == nil {
		return nil
	}
	if ch.process == nil {
		if ch.process, err = ch.startEngine(); err != nil {
			return err
		}
	}
	reply, err := ch.process.Load(p)
	ch.findings.Add(reply.Findings...)
	if err == nil && draw {
		_, err = ch.process.Draw(host.Run{Frame: engine.Frame{Clock: plan.Clock{FPS: benchFPS}, Await: true}})
	}
	return err
}

func (ch *checker) stopEngine() {
	if ch.process != nil {
		ch.process.Kill()
		ch.process = nil
	}
}

package export

import (
	"errors"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// Compile plans a document that is to be rendered. It is an error if the document has no output.
// Findings that have no position of their own are reported against the file source.
func Compile(
	planner *plan.Planner, doc *graph.Document, cat *effects.Catalog, source string, opts plan.Options,
) (*plan.Plan, diag.List) {
	compiled, findings := planner.Compile(doc, cat, opts)
	if doc.Nodes[doc.Output] == nil {
		findings.Add(diag.Errorf(diag.Span{}, "no-output", "no node is the output, so there is nothing to draw"))
	}
	findings.Place(source)
	return compiled, findings
}

// PlanOptions are the options of a Planning, which sets their Traits itself.
type PlanOptions struct {
	plan.Options
	// DrawsOnly plans as for an adapter on which compute passes are no faster than draws.
	DrawsOnly bool
}

// Planning is the planning of a document, which can be finished once the adapter is known.
// The plan is tuned unless the options say NoOptimize.
type Planning struct {
	planner plan.Planner
	doc     *graph.Document
	cat     *effects.Catalog
	source  string
	opts    PlanOptions
	first   *plan.Plan // made before the adapter is known; nil if planning failed
	ready   *plan.Plan // a plan without errors for the present options, or nil
}

// Plan starts planning. Any node that cannot run is an error. The adapter may still be opening, so this plans for the
// one that was used last. Even if that turns out to be wrong, most of the work of tuning is kept.
func Plan(doc *graph.Document, cat *effects.Catalog, source string, opts PlanOptions) (*Planning, diag.List) {
	if !opts.NoOptimize && opts.Tune == nil {
		opts.Tune = &plan.Tuning{}
	}
	p := &Planning{doc: doc, cat: cat, source: source, opts: opts}
	p.setTraits(engine.LatestTraits())
	var findings diag.List
	p.first, findings = p.compile()
	if !findings.HasErrors() {
		p.ready = p.first
	}
	return p, findings
}

// Tuning returns the plan.Options.Tune with which to Plan. If all is set, even a large graph is tuned in full.
func Tuning(all bool) *plan.Tuning {
	if all {
		return &plan.Tuning{Budget: plan.Unlimited}
	}
	return nil
}

func (p *Planning) setTraits(traits plan.Traits) {
	traits.Compute = traits.Compute && !p.opts.DrawsOnly
	if traits != p.opts.Traits {
		p.opts.Traits = traits
		p.ready = nil
	}
}

// Finish returns the plan for an adapter.
func (p *Planning) Finish(traits plan.Traits) (*plan.Plan, error) {
	p.setTraits(traits)
	if p.ready != nil {
		return p.ready, nil
	}
	compiled, findings := p.compile()
	return compiled, findings.Err()
}

// Load gives an engine the plan by calling load. If load refuses a tuned plan, it is called again with the untuned
// plan. That plan either runs, or fails with positions in the authors' own files.
func (p *Planning) Load(traits plan.Traits, load func(*plan.Plan) error) (*plan.Plan, error) {
	compiled, err := p.Finish(traits)
	if err != nil {
		return nil, err
	}
	err = load(compiled)
	if _, refused := errors.AsType[diag.List](err); refused && compiled.Tuned {
		p.opts.Tune = nil
		p.ready = nil
		return p.Load(traits, load)
	}
	return compiled, err
}

// LoadInto is Load for an engine process.
func (p *Planning) LoadInto(process *host.Process) (*plan.Plan, error) {
	opened, err := process.Open()
	if err != nil {
		return nil, err
	}
	return p.Load(opened.Traits, func(compiled *plan.Plan) error {
		_, err := process.Load(compiled)
		return err
	})
}

// Pin makes the plans from now on use the values that a plan.PinWatch has given.
func (p *Planning) Pin(pins plan.Pins) {
	p.opts.Pins = pins
	p.ready = nil
}

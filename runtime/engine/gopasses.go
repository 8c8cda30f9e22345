package engine

import (
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// Passes returns the renderer with which passes written in Go are registered. Frame.Passes takes its handles.
func (e *Engine) Passes() *pass.Renderer { return e.renderer }

// goNode holds the passes that one factory made. A node keeps its goNode for as long as each new plan has that node.
type goNode struct {
	handles     []pass.Handle
	destination pass.Destination
}

type goNodeKey struct {
	node   flat.Path
	effect effects.ID
}

func (e *Engine) newGoNode(id effects.ID) (*goNode, error) {
	factory, ok := pass.Lookup(id)
	if !ok {
		return nil, fmt.Errorf("the engine's process has not added %s", id)
	}
	n := &goNode{destination: pass.Destination{
		Values: map[string]effects.Value{},
		Inputs: map[string]*gpu.Texture{},
	}}
	for _, step := range factory() {
		h, err := e.renderer.Register(step)
		if err != nil {
			return nil, errors.Join(err, n.release(e))
		}
		n.handles = append(n.handles, h)
	}
	return n, nil
}

func (n *goNode) release(e *Engine) (err error) {
	for _, h := range n.handles {
		err = errors.Join(err, e.renderer.Unregister(h))
	}
	return err
}

func isGoCall(p plan.Pass) bool {
	_, ok := p.Work.(*plan.GoCall)
	return ok
}

func (l *loadedPlan) goNodeKey(p *plan.Pass) goNodeKey {
	return goNodeKey{l.plan.Nodes[p.Node].Path, l.plan.Nodes[p.Node].Effect}
}

// startGoNodes gives each node that is written in Go its passes. It takes them from old where it can. Otherwise it
// makes new ones and runs their Init.
func (l *loadedPlan) startGoNodes(old *loadedPlan) error {
	l.engine.renderer.Resize(l.plan.MainOutput().Size)
	l.goNodes = map[goNodeKey]*goNode{}
	for i := range l.plan.Passes {
		p := &l.plan.Passes[i]
		if !isGoCall(*p) {
			continue
		}
		key := l.goNodeKey(p)
		n := old.goNodes[key]
		if n == nil {
			err := l.runNodeCode(p, "starting ", func() (err error) {
				l.engine.renderer.Resize(l.plan.Nodes[p.Node].Size)
				n, err = l.engine.newGoNode(key.effect)
				return err
			})
			if err != nil {
				return err
			}
		}
		l.goNodes[key] = n
	}
	return nil
}

// stopGoNodes releases the passes that keep does not share, and returns the faults of their Dispose.
func (l *loadedPlan) stopGoNodes(keep *loadedPlan) (faults diag.List) {
	for key, n := range l.goNodes {
		if keep.goNodes[key] == n {
			continue
		}
		if err := n.release(l.engine); err != nil {
			faults.Add(diag.Diagnostic{Code: "go-pass", Message: err.Error(), Node: string(key.node.Canvas())})
		}
	}
	return faults
}

// runNodeCode runs the Go code of a node. If that code hangs or fails, the node is blamed.
func (l *loadedPlan) runNodeCode(p *plan.Pass, verb string, run func() error) error {
	node := &l.plan.Nodes[p.Node]
	if !l.engine.inActivity {
		defer l.engine.announce(Activity{
			Node:       node.Path.Canvas(),
			Span:       p.Span,
			What:       verb + string(node.Effect),
			TimeFactor: passAllowance(node.Size),
		})()
	}
	if err := run(); err != nil {
		message := fmt.Sprintf("%s: %v", node.Effect, err)
		return diag.List{{Span: p.Span, Code: "go-pass", Message: message, Node: string(node.Path.Canvas())}}
	}
	return nil
}

// recordGoCall records the passes of a node that is written in Go.
func (l *loadedPlan) recordGoCall(p *plan.Pass, call *plan.GoCall) error {
	n := l.goNodes[l.goNodeKey(p)]
	if n == nil {
		return nil // This is a dry run, which must not run the node's code.
	}
	read := func(binding int) *gpu.Texture { return l.memory.textures[p.Bindings[binding].Texture].read() }
	to := &n.destination
	to.Target = l.memory.textures[call.Targets[0].Texture].target(0)
	to.Picture = read(plan.GoPicture)
	to.GeometryID = call.Geometry
	to.Geometry = nil
	if call.Geometry != 0 {
		to.Geometry = read(plan.GoGeometry)
	}
	program := l.plan.Programs[p.Program]
	for i := plan.GoGeometry + 1; i < len(p.Bindings); i++ {
		to.Inputs[program.Resources[i].Name] = read(i)
	}
	for i, slot := range p.Uniforms {
		to.Values[program.Uniforms.Fields[i].Name] = l.values.Get(slot)
	}
	node := &l.plan.Nodes[p.Node]
	return l.runNodeCode(p, "running ", func() error {
		return l.recordGoPasses(to, n.handles, node.Size, node.Timebase)
	})
}

// recordGoPasses records passes that are written in Go, at a size and on a timebase.
func (l *loadedPlan) recordGoPasses(
	to *pass.Destination, passes []pass.Handle, size image.Point, base flat.Timebase,
) error {
	time, delta, frame := l.values.Time(base, l.clock)
	to.Moment = pass.Moment{
		Frame:     frame,
		Time:      time,
		DeltaTime: delta,
		Again:     l.again,
		Jitter:    l.engine.post.accumulator.jitter,
	}
	l.engine.renderer.Resize(size)
	return l.engine.renderer.Run(to, passes)
}

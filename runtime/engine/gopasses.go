package engine

import (
	"errors"
	"fmt"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// Passes returns where passes written in Go are registered, for Frame.Passes.
func (e *Engine) Passes() *pass.Renderer { return e.renderer }

// goNode is the passes that one factory made. A node's pass from stage to stage for as long as it stays.
type goNode struct {
	handles []pass.Handle
	scene   pass.Scene
}

type goNodeKey struct {
	node   graph.NodeID
	effect effects.ID
}

func (e *Engine) newGoNode(id effects.ID) (*goNode, error) {
	factory, ok := pass.Lookup(id)
	if !ok {
		return nil, fmt.Errorf("the engine's process has not added %s", id)
	}
	n := &goNode{scene: pass.Scene{Values: map[string]effects.Value{}, Inputs: map[string]*gpu.Texture{}}}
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

func (s *stage) goNodeKey(p *plan.Pass) goNodeKey {
	return goNodeKey{s.plan.Nodes[p.Node].ID, s.plan.Nodes[p.Node].Effect}
}

// startGoNodes gives each node that is written in Go its passes: old's, or new ones after their Init.
func (s *stage) startGoNodes(old *stage) error {
	s.engine.renderer.Resize(s.size())
	s.goNodes = map[goNodeKey]*goNode{}
	for i := range s.plan.Passes {
		p := &s.plan.Passes[i]
		if p.Kind != plan.GoPass {
			continue
		}
		key := s.goNodeKey(p)
		n := old.goNodes[key]
		if n == nil {
			if err := s.asGoNode(p, "starting ", func() (err error) {
				n, err = s.engine.newGoNode(key.effect)
				return err
			}); err != nil {
				return err
			}
		}
		s.goNodes[key] = n
	}
	return nil
}

// stopGoNodes ends the passes that keep does not carry on, and returns the faults of their Dispose.
func (s *stage) stopGoNodes(keep *stage) (faults diag.List) {
	for key, n := range s.goNodes {
		if keep.goNodes[key] == n {
			continue
		}
		if err := n.release(s.engine); err != nil {
			faults.Add(diag.Diagnostic{Code: "go-pass", Message: err.Error(), Node: string(key.node)})
		}
	}
	return faults
}

// asGoNode runs a node's own code, which may hang or fail, in that node's name.
func (s *stage) asGoNode(p *plan.Pass, verb string, run func() error) error {
	node := s.goNodeKey(p)
	if !s.engine.announced {
		defer s.engine.doing(Activity{Node: node.node, Span: p.Span, What: verb + string(node.effect), Allowance: s.passAllowance()})()
	}
	if err := run(); err != nil {
		return diag.List{{Span: p.Span, Code: "go-pass", Message: fmt.Sprintf("%s: %v", node.effect, err), Node: string(node.node)}}
	}
	return nil
}

// runGoNode records a GoPass.
func (s *stage) runGoNode(p *plan.Pass) error {
	n, program := s.goNodes[s.goNodeKey(p)], s.plan.Programs[p.Program]
	if n == nil {
		return nil // a rehearsal, which must not run its code
	}
	read := func(binding int) *gpu.Texture { return s.textures[p.Bindings[binding].Texture].read() }
	scene := &n.scene
	scene.Moment, scene.Target, scene.Picture = s.moment, s.textures[p.Targets[0].Texture].target(0), read(plan.GoPicture)
	if scene.Geometry, scene.GeometryID = nil, p.Geometry; p.Geometry != 0 {
		scene.Geometry = read(plan.GoGeometry)
	}
	for i := plan.GoGeometry + 1; i < len(p.Bindings); i++ {
		scene.Inputs[program.Resources[i].Name] = read(i)
	}
	for i, slot := range p.Uniforms {
		scene.Values[program.Uniforms.Fields[i].Name] = s.values.Get(slot)
	}
	return s.asGoNode(p, "running ", func() error { return s.engine.renderer.Run(scene, n.handles) })
}

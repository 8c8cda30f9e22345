package engine

import (
	"errors"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/plan"
)

// nodeScript is one node's JavaScript in one loaded plan.
type nodeScript struct {
	*plan.Node
	*scriptState
	uniforms map[string]effects.Value // scratch space for the argument of onUpdate
}

// scriptState is a running script. Each loaded plan hands it on to the next, as long as the node remains and its code
// is unchanged.
type scriptState struct {
	instance *script.Instance // It is nil if the only hook is asyncInit.
	painter  *painter         // It is nil until asyncInit has been started.
}

// startScripts gives a running script to each node that has hooks. It takes the script from old where it can.
// Otherwise it starts a new one and runs its onInit.
func (l *loadedPlan) startScripts(old *loadedPlan) error {
	for i := range l.plan.Nodes {
		node := &l.plan.Nodes[i]
		if node.Hooks == nil {
			continue
		}
		n := &nodeScript{Node: node, scriptState: &scriptState{}, uniforms: map[string]effects.Value{}}
		same := slices.IndexFunc(old.scripts, func(o *nodeScript) bool {
			return o.Path == n.Path && o.Hooks.Script == n.Hooks.Script
		})
		hooks := node.Hooks.Script
		if same >= 0 {
			n.scriptState = old.scripts[same].scriptState
		} else if hooks.Init || hooks.Update || hooks.Destroy {
			err := n.call(l.engine, "onInit", func() (err error) {
				n.instance, err = script.Start(node.Hooks, n.logger(l.engine))
				return err
			})
			if err != nil {
				return err
			}
		}
		l.scripts = append(l.scripts, n)
	}
	return nil
}

// stopScripts ends the scripts that keep does not share, and returns the faults of their onDestroy.
func (l *loadedPlan) stopScripts(keep *loadedPlan) diag.List {
	var faults diag.List
	for _, n := range l.scripts {
		if slices.ContainsFunc(keep.scripts, func(k *nodeScript) bool { return k.scriptState == n.scriptState }) {
			continue
		}
		n.painter.stop()
		if n.instance != nil {
			faults.Add(n.call(l.engine, "onDestroy", n.instance.Close)...)
		}
	}
	return faults
}

func (n *nodeScript) logger(e *Engine) func(string) {
	id := n.Path.Canvas()
	return func(line string) { e.opts.Log(id, line) }
}

// call runs a hook and returns its faults, or nil.
func (n *nodeScript) call(e *Engine, hook string, run func() error) diag.List {
	defer e.announce(Activity{
		Node:       n.Path.Canvas(),
		Span:       n.Span,
		What:       "running " + hook + " of " + string(n.Effect),
		TimeFactor: scriptAllowance,
	})()
	return n.faults(run())
}

// faults attributes a script's error, which may be nil, to the node.
func (n *nodeScript) faults(err error) diag.List {
	var found diag.List
	if err != nil && !errors.As(err, &found) {
		found.Add(diag.Errorf(n.Span, "script", "%v", err))
	}
	found = slices.Clone(found)
	for i := range found {
		found[i].Node = string(n.Path.Canvas())
	}
	return found
}

// update runs the node's hooks for a frame.
func (n *nodeScript) update(l *loadedPlan, f Frame) error {
	if !l.values.IsOn(n.InSpan) {
		return nil
	}
	if n.Hooks.Script.AsyncInit {
		if err := n.paint(l, f.Await); err != nil {
			return err
		}
	}
	if !n.Hooks.Script.Update {
		return nil
	}
	for i, slot := range n.Params {
		p := &n.Hooks.Params[i]
		value := l.values.Get(slot)
		n.uniforms[p.Name] = value
		n.uniforms[p.Uniform] = value
	}
	time, delta, _ := l.values.Time(n.Timebase, f.Clock)
	if f.Again {
		delta = 0
	}
	return n.call(l.engine, "onUpdate", func() error {
		results, err := n.instance.Update(time, delta, n.uniforms)
		for _, slot := range n.Results {
			l.values.SetResult(slot, results[l.plan.Slots[slot].Name])
		}
		return err
	}).Err()
}

package host

import (
	"errors"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/loader"
)

// Evaluator loads definitions in a process of its own, which it starts when first needed and again
// after a crash. It is apart from any process that draws, so a bad definition never stops the picture.
// The zero Evaluator is ready for use.
type Evaluator struct {
	Options Options

	mu      sync.Mutex
	process *Process
}

// Evaluate is a library.Evaluator. A definition that kills or hangs the process is reported in its
// own result, and the others load. A program that never calls ServeIfChild loads them in its own process.
func (e *Evaluator) Evaluate(jobs []effects.Job) ([]effects.Loaded, error) {
	if !canBeEngine.Load() {
		return loadInProcess(jobs), nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	results, err := e.evaluate(jobs)
	if _, crashed := errors.AsType[*Crash](err); !crashed {
		return results, err
	}
	// Several definitions were running at once, so only running each alone tells which one crashed.
	results = nil
	for _, job := range jobs {
		var one []effects.Loaded
		if len(jobs) > 1 {
			one, err = e.evaluate([]effects.Job{job})
		}
		if crash, crashed := errors.AsType[*Crash](err); crashed && crash.Activity.What != "" {
			one = []effects.Loaded{{ID: script.LikelyID(job), Diagnostics: diag.List{crash.Diagnostic()}}}
		} else if err != nil {
			return nil, err
		}
		results = append(results, one...)
	}
	return results, nil
}

func loadInProcess(jobs []effects.Job) []effects.Loaded {
	results := make([]effects.Loaded, len(jobs))
	for i, job := range jobs {
		results[i] = loader.Load(job)
	}
	return results
}

func (e *Evaluator) evaluate(jobs []effects.Job) ([]effects.Loaded, error) {
	return evaluatorCall[[]effects.Job, []effects.Loaded](e, "Evaluate", jobs)
}

// Tree is script.Tree.
func (e *Evaluator) Tree(job effects.Job) (*tree.Node, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	root, err := evaluatorCall[effects.Job, tree.Node](e, "Tree", job)
	return &root, err
}

// evaluatorCall makes a call on the evaluator's process, and starts one if the last has gone.
func evaluatorCall[Args, Result any](e *Evaluator, method string, args Args) (result Result, err error) {
	if e.process != nil && e.process.ended() {
		e.stop()
	}
	if e.process == nil {
		e.process, err = Start(e.Options)
		if err != nil {
			return result, err
		}
	}
	result, err = call[Args, Result](e.process, method, args)
	if err != nil {
		e.stop()
	}
	return result, err
}

// Close ends the process. The Evaluator can be used again.
func (e *Evaluator) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.stop()
}

func (e *Evaluator) stop() {
	if e.process != nil {
		e.process.Kill()
		e.process = nil
	}
}

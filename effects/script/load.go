// Package script runs the JavaScript of effects: their definitions, and their hooks.
//
// A script cannot reach files, processes or the network, and is stopped when it passes a limit on
// time, call depth or memory. A few built-in functions of the interpreter cannot be stopped, and one
// huge allocation is fatal, so this package belongs in a process that may be killed.
package script

import (
	"regexp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
)

// maxNotes is how many lines that a definition logs as it loads become findings.
const maxNotes = 20

// Load evaluates and checks one effect. It is safe to call from several goroutines.
func Load(job effects.Job) effects.Loaded {
	return files.LoadEffect(job, func(lib *files.Reader) effects.Loaded { return loadFrom(job, lib) })
}

func loadFrom(job effects.Job, lib *files.Reader) effects.Loaded {
	var loaded effects.Loaded
	root, code, diags := read(job, lib)
	if root != nil {
		loaded = validate.Definition(root, job, lib)
	} else {
		loaded.ID = LikelyID(job)
	}
	if def := loaded.Definition; def != nil && def.Script != (effects.Script{}) {
		def.Script.Code = code
	}
	loaded.Diagnostics = append(diags, loaded.Diagnostics...)
	loaded.Cacheable = !slices.ContainsFunc(diags, func(d diag.Diagnostic) bool { return d.Code == codeStopped })
	return loaded
}

// Tree returns what a definition says, unchecked. An error is a diag.List.
func Tree(job effects.Job) (*tree.Node, error) {
	lib, err := files.Open(job)
	if err != nil {
		return nil, files.Unreadable(job, err)
	}
	defer lib.Close()
	root, _, diags := read(job, lib)
	return root, diags.Err()
}

// read returns what the definition says, or nil, and the bundle if it is JavaScript.
func read(job effects.Job, lib *files.Reader) (root *tree.Node, code string, diags diag.List) {
	text, err := lib.Read(job.Definition)
	switch {
	case err != nil:
		return nil, "", files.Unreadable(job, err)
	case job.IsPortable():
		root, diags = tree.ParseJSON(job.File(), text)
		return root, "", diags
	}
	code, diags = bundle(job, lib)
	if diags.HasErrors() {
		return nil, "", diags
	}
	root, more := evaluate(code, diag.Span{File: job.File(), Line: 1, Col: 1})
	return root, code, append(diags, more...)
}

var (
	namespaceField = regexp.MustCompile(`\bnamespace["']?\s*[:=]\s*["'](\w+)["']`)
	funcField      = regexp.MustCompile(`\bfunc["']?\s*[:=]\s*["'](\w+)["']`)
)

// LikelyID guesses the ID of a definition that cannot be run, so that a program that calls the effect
// is told why it is missing. It runs no script.
func LikelyID(job effects.Job) effects.ID {
	lib, err := files.Open(job)
	if err != nil {
		return job.ID()
	}
	defer lib.Close()
	text, _ := lib.Read(job.Definition) // If it cannot be read, the folder's name gives the ID.
	namespace, fn := job.ID().Namespace(), job.ID().Func()
	if match := namespaceField.FindStringSubmatch(text); match != nil && !job.IsPortable() {
		namespace = match[1]
	}
	if match := funcField.FindStringSubmatch(text); match != nil {
		fn = match[1]
	}
	return effects.NewID(namespace, fn)
}

// evaluate runs a bundle and copies out the effect that it exports. What it logs comes back as notes.
func evaluate(code string, defaultSpan diag.Span) (root *tree.Node, diags diag.List) {
	m, diags := parse(code, defaultSpan)
	if diags != nil {
		return nil, diags
	}
	positions := markLiterals(m.tree)
	program, diags := m.compile()
	if diags != nil {
		return nil, diags
	}
	var s *sandbox
	s = newSandbox(m, func(line string) {
		if len(diags) < maxNotes {
			at := m.innermost(s.CaptureCallStack(0, nil))
			diags.Add(diag.Diagnostic{Span: at, Severity: diag.Note, Code: "console", Message: line})
		}
	})
	set(s.GlobalObject(), markName, positions.mark)
	s.guard(callTime)
	defer s.release()
	faults := s.run("the definition", func() error {
		effect, err := s.instantiate(program)
		if err == nil {
			root, err = (&exporter{module: m, positions: positions}).effect(effect)
		}
		return err
	})
	if faults != nil {
		root = nil
	}
	return root, append(diags, faults...)
}

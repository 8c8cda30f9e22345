// Package sjon makes an effect of a PNGine file, which describes WebGPU resources and passes in S-expressions.
// docs/authors/pngine.md describes the language.
//
// A file goes through four stages. Package syntax parses it. Its sugar is expanded to plain forms. The forms are read,
// one kind after another, so that each finds what it refers to already checked. Last, all that the frames run is
// lowered to an effects.Definition.
//
// The passes work as they do in a browser, where row 0 is the top. They draw to a texture that stands for the canvas,
// and one last pass turns that into Weft's picture.
package sjon

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
)

// Extension is the extension of a PNGine file.
const Extension = ".sjon"

// Limits on one file, far above real use.
const (
	maxForms  = 4096     // at the top of the file, with those that sugar makes
	maxBytes  = 64 << 20 // of data, shapes and shader text
	maxErrors = 50
)

// Load makes the effect of one file. It is safe to call from several goroutines.
func Load(job effects.Job) effects.Loaded {
	return files.LoadEffect(job, func(lib *files.Reader) effects.Loaded {
		loaded := effects.Loaded{ID: job.ID(), Cacheable: true}
		r := &reader{job: job, files: lib, top: diag.Span{File: job.File(), Line: 1, Col: 1}}
		r.attempt(func() { loaded.Definition = r.load() })
		r.diags.Sort()
		loaded.Diagnostics = slices.Compact(r.diags)
		return loaded
	})
}

// reader holds what has been read of a file. Each table has only the forms that have no errors.
type reader struct {
	job   effects.Job
	files *files.Reader
	top   diag.Span
	diags diag.List
	bytes int // counted against maxBytes

	declared  map[string]*syntax.Node // every form that has a name, apart from frames
	constants map[string]*constant
	resolving int // how many constants are being evaluated

	stageConstants map[string][]*syntax.Node // the (constant …) forms for each module

	limits        map[string]int
	premultiplied bool // the canvas has alpha

	data             table[*data]
	images           table[*picture]
	buffers          table[*buffer]
	textures         table[*texture]
	views            table[*view]
	samplers         table[effects.SamplerState]
	querySets        table[*querySet]
	modules          table[*module]
	renderPipelines  table[*pipeline]
	computePipelines table[*pipeline]
	groups           table[*bindGroup]
	bundles          table[*bundle]
	tasks            table[*task] // passes and queues
	frames           []frame
}

// formReader reads each form that has one head.
type formReader struct {
	head string
	read func(*reader, *form)
}

// topForms lists the forms that may stand at the top of a file, in the order in which they are read.
var topForms = []formReader{
	{"define", (*reader).readDefine},
	{"limits", (*reader).readLimits},
	{"canvas", (*reader).readCanvas},
	{"data", (*reader).readData},
	{"wasm-call", (*reader).refuseWasm},
	{"image-bitmap", (*reader).readImage},
	{"buffer", (*reader).readBuffer},
	{"texture", (*reader).readTexture},
	{"texture-view", (*reader).readView},
	{"sampler", (*reader).readSampler},
	{"query-set", (*reader).readQuerySet},
	{"bind-group-layout", (*reader).readGroupLayout},
	{"pipeline-layout", (*reader).readPipelineLayout},
	{"shader-module", (*reader).readModule},
	{"render-pipeline", (*reader).readRenderPipeline},
	{"compute-pipeline", (*reader).readComputePipeline},
	{"bind-group", (*reader).readBindGroup},
	{"render-bundle", (*reader).readBundle},
	{"render-pass", (*reader).readRenderPass},
	{"compute-pass", (*reader).readComputePass},
	{"queue", (*reader).readQueue},
	{"frame", (*reader).readFrame},
}

// reservedNames are the words that stand where a form's name could.
var reservedNames = []string{
	"auto", "canvas", canvasView, canvasFormat, timeInputs, shortTimeInputs, pointerInputs, "true", "false",
}

// load returns the definition, or nil if the file has errors.
func (r *reader) load() *effects.Definition {
	text, err := r.files.ReadLeniently(r.job.Definition)
	if err != nil {
		r.fail(r.top, "unreadable-file", "%v", err)
	}
	nodes, err := syntax.Parse(r.top.File, text)
	r.check(err)
	nodes = r.expand(nodes)
	r.declare(nodes)
	if r.diags.HasErrors() {
		return nil // What the forms refer to is in doubt, so reading them would add errors that mislead.
	}
	r.stageConstants = constantsByModule(nodes)
	for _, top := range topForms {
		for _, n := range nodes {
			if n.Kind == syntax.Form && n.Text == top.head {
				r.attempt(func() { r.read(n, func(f *form) { top.read(r, f) }) })
			}
		}
	}
	if r.diags.HasErrors() {
		return nil
	}
	if len(r.frames) == 0 {
		r.stop(diag.Errorf(r.top, codeMissingForm, "the file has no frame, so nothing would run").
			WithHint("add (frame :name main :perform […])"))
	}
	def := r.lower()
	def.Description = describe(text)
	return def
}

// declare checks the forms at the top of the file, and records their names.
func (r *reader) declare(nodes []*syntax.Node) {
	heads := []string{"init", "pass-graph"}
	for _, top := range topForms {
		heads = append(heads, top.head)
	}
	r.declared = map[string]*syntax.Node{}
	r.constants = map[string]*constant{}
	// Nothing refers to a frame, so a frame may have the name of what it shows.
	unreferenced := map[string]*syntax.Node{}
	for _, n := range nodes {
		name := n.Value("name")
		switch {
		case n.Kind != syntax.Form:
			const message = "only forms may stand at the top of a file, and this is %s"
			r.report(diag.Errorf(n.Span, codeWrongType, message, n.Kind))
		case !slices.Contains(heads, n.Text):
			r.report(diag.Errorf(n.Span, codeUnknownForm, "(%s …) cannot stand at the top of a file", n.Text).
				WithHint(diag.Closest(n.Text, heads)))
		case n.Text == "limits" || n.Text == "canvas":
			r.claim(unreferenced, "("+n.Text+" …)", n.Span, n)
		case name == nil || name.Kind != syntax.Symbol: // Reading the form reports this.
		case n.Text == "frame":
			r.claim(unreferenced, name.Text, name.Span, n)
		case slices.Contains(reservedNames, name.Text):
			r.report(diag.Errorf(name.Span, "reserved-name", "%s is a built-in name", name.Text).
				WithHint("choose another"))
		default:
			r.claim(r.declared, name.Text, name.Span, n)
		}
	}
}

// claim gives a name to a form, unless an earlier form has it.
func (r *reader) claim(names map[string]*syntax.Node, name string, at diag.Span, n *syntax.Node) {
	if first := names[name]; first != nil {
		const message = "%s is already declared, by the (%s …) on line %d"
		r.report(diag.Errorf(at, codeDuplicate, message, name, first.Text, first.Span.Line))
		return
	}
	names[name] = n
}

// namesOf lists the names of the forms that have one of the heads.
func (r *reader) namesOf(heads ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.declared)), func(name string) bool {
		return !slices.Contains(heads, r.declared[name].Text)
	})
}

// spend counts bytes that the file makes Weft hold.
func (r *reader) spend(at diag.Span, bytes int) {
	r.bytes += bytes
	if r.bytes > maxBytes {
		r.fail(at, codeLimit, "the file's data and shaders pass the limit of %d MiB", maxBytes>>20)
	}
}

// readFile returns the bytes of a file that the effect names, by a path from its own folder.
func (r *reader) readFile(written *syntax.Node) []byte {
	name := strings.ReplaceAll(written.Text, `\`, "/")
	if path.IsAbs(name) {
		r.fail(written.Span, "unreadable-file", "the path of a file must be relative, and stay in the library")
	}
	name = path.Join(r.job.Dir(), name)
	_, err := r.files.Read(name) // This makes the file one of the effect's inputs.
	if errors.Is(err, fs.ErrNotExist) {
		r.stop(diag.Errorf(written.Span, "missing-file", "%v", err).WithHint("a path starts from this file's folder"))
	}
	var contents []byte
	if err == nil {
		contents, err = r.files.Raw(name)
	}
	if err != nil {
		r.fail(written.Span, "unreadable-file", "%v", err)
	}
	r.spend(written.Span, len(contents))
	return contents
}

// describe returns the first sentence of the comment with which a file begins.
func describe(text string) string {
	const maxLength = 300
	var words []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		more := strings.Fields(strings.TrimLeft(line, "; \t"))
		if !strings.HasPrefix(line, ";") || len(more) == 0 && words != nil {
			break
		}
		words = append(words, more...)
	}
	sentence, _, _ := strings.Cut(strings.Join(words, " "), ". ")
	return strings.ToValidUTF8(strings.TrimSuffix(sentence[:min(len(sentence), maxLength)], "."), "")
}

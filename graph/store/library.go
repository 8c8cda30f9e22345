package store

import (
	"encoding/gob"
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// A library's component is an ordinary project file named effects.ComponentFile. Of the components in that file, the
// one that no other uses is the effect. The others are its parts, and the nodes of the top level are an example.

// libraryBody is the graph.LibraryBody of one component in such a file. It crosses between processes as its source.
type libraryBody struct {
	source bodySource
	file   *graph.Document
}

// bodySource is all that is needed to read a libraryBody.
type bodySource struct {
	Name string // the file as diagnostics name it
	Path string // the file's absolute path, or "" if it is built in
	Text string
	ID   effects.ID
}

//nolint:gochecknoinits // A definition may be decoded before any function of this package is called.
func init() { gob.Register(&libraryBody{}) }

// Component implements graph.LibraryBody.
func (b *libraryBody) Component() *graph.Subgraph { return b.file.Components[b.source.ID] }

// Example implements graph.LibraryBody.
func (b *libraryBody) Example() *graph.Document {
	example := *b.file
	example.Components = nil
	return &example
}

// Copy implements effects.Body.
func (b *libraryBody) Copy(id effects.ID, name, path string) ([]byte, error) {
	c := *b.Component()
	c.Name = name
	doc := *b.file
	doc.Components = maps.Clone(doc.Components)
	delete(doc.Components, b.source.ID)
	doc.Components[id] = &c
	return Marshal(path, doc.WithEffectsReplaced(map[effects.ID]effects.ID{b.source.ID: id}))
}

// GobEncode implements gob.GobEncoder.
func (b *libraryBody) GobEncode() ([]byte, error) { return json.Marshal(b.source) }

// GobDecode implements gob.GobDecoder.
func (b *libraryBody) GobDecode(data []byte) error {
	if err := json.Unmarshal(data, &b.source); err != nil {
		return err
	}
	var diags diag.List
	b.file, _, diags = b.source.read()
	return diags.Err()
}

// LoadComponent carries out a job whose definition is an effects.ComponentFile.
func LoadComponent(job effects.Job) effects.Loaded {
	loaded := effects.Loaded{ID: job.ID(), Cacheable: true}
	unreadable := func(err error) diag.List {
		return diag.List{diag.Errorf(diag.Span{File: job.File()}, "unreadable-file", "%v", err)}
	}
	lib, err := files.Open(job)
	if err != nil {
		return effects.Loaded{ID: job.ID(), Diagnostics: unreadable(err)}
	}
	defer lib.Close()

	source := bodySource{Name: job.File()}
	if job.Root != "" {
		source.Path = filepath.Join(job.Root, filepath.FromSlash(job.Definition))
	}
	source.Text, err = lib.Read(job.Definition)
	var file *graph.Document
	if err != nil {
		loaded.Diagnostics = unreadable(err)
	} else {
		file, source.ID, loaded.Diagnostics = source.read()
	}
	if file != nil {
		loaded.ID = source.ID
		loaded.Definition = source.definition(file, job)
		loaded.Definition.Help, _ = lib.Read(path.Join(job.Dir(), effects.HelpFile)) // The help is optional.
	}
	loaded.Diagnostics.Quote(lib.Named)
	loaded.Inputs = lib.Inputs()
	return loaded
}

// read returns the document in the file and the ID of its effect. The document is nil if there is an error.
//
// Each part gets an ID that begins with the effect's, so that it cannot clash with a part of another file. A copy
// of another library's component keeps its ID, so that the original is used wherever it is present.
func (s bodySource) read() (*graph.Document, effects.ID, diag.List) {
	doc, diags := unmarshal(s.Name, graph.FolderOf(s.Path), []byte(s.Text))
	if doc == nil {
		return nil, "", diags
	}
	roots := rootComponents(doc)
	if len(roots) != 1 {
		const message = "a component file must have one component that no other uses, and this one has %d"
		fault := diag.Errorf(diag.Span{File: s.Name, Line: 1, Col: 1}, graph.ComponentCode, message, len(roots))
		return nil, "", append(diags, fault.WithHint("make such a file with weft new NAME --from FILE"))
	}
	root := roots[0]
	prefix := string(root) + "_"
	ids := map[effects.ID]effects.ID{}
	components := map[effects.ID]*graph.Subgraph{}
	for _, id := range doc.ComponentIDs() {
		c := doc.Components[id]
		if id != root && !c.Linked && !strings.HasPrefix(string(id), prefix) {
			part := effects.ID(prefix + id.Func())
			for components[part] != nil || doc.Components[part] != nil {
				part += "_"
			}
			ids[id] = part
			id = part
		}
		c.Linked = false
		components[id] = c
	}
	doc.Components = components
	return doc.WithEffectsReplaced(ids), root, diags
}

// rootComponents lists the project's own components that no other component uses.
func rootComponents(doc *graph.Document) []effects.ID {
	used := map[effects.ID]bool{}
	for _, c := range doc.Components {
		for _, n := range c.Body.Nodes {
			used[n.Effect] = true
		}
	}
	return slices.DeleteFunc(doc.ComponentIDs(), func(id effects.ID) bool { return used[id] || !doc.OwnsComponent(id) })
}

// definition returns the definition of the file's effect, with those of its parts.
func (s bodySource) definition(file *graph.Document, job effects.Job) *effects.Definition {
	describe := func(id effects.ID) *effects.Definition {
		body := &libraryBody{source: s, file: file}
		body.source.ID = id
		def := file.Components[id].Definition(id)
		def.Body = body
		def.Span = diag.Span{File: s.Name, Line: 1, Col: 1}
		def.Builtin = job.Builtin
		def.Hidden = id != s.ID
		return def
	}
	def := describe(s.ID)
	for _, id := range file.ComponentIDs() {
		if id != s.ID {
			def.Parts = append(def.Parts, describe(id))
		}
	}
	return def
}

// MarshalComponent returns the contents of an effects.ComponentFile at path, for one of a document's components.
// The file also holds all the components that that one uses, unless they are built in.
func MarshalComponent(path string, doc *graph.Document, cat *effects.Catalog, id effects.ID) ([]byte, error) {
	file, err := doc.ComponentProject(cat, id)
	if err != nil {
		return nil, err
	}
	return Marshal(path, file)
}

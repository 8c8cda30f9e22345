package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// The folders of a collected project.
const (
	mediaFolder   = "media"
	fontFolder    = "fonts"
	effectsFolder = "effects"
)

// Collect copies a project, with its media, fonts and effects, into a folder that is new or empty, so that it opens
// on any computer. It returns the path of the new project file, and warnings about what could not be copied.
//
// If the output needs a file or an effect that is missing, the error is a diag.List. After any error, or when
// ctx is done, the folder is as it was.
func Collect(ctx context.Context, p *Project, dir string) (string, diag.List, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", nil, err
	}
	// The collected project holds its components itself, so that their media are collected like its own.
	p = new(*p)
	p.Doc = p.Doc.WithOwnComponents(p.Library.Catalog())
	needed, err := p.Doc.Pruned(p.Library.Catalog())
	if err != nil {
		return "", nil, err
	}
	c := collector{Project: p, dir: dir, needed: needed, reserved: map[string]int{}, newPaths: map[string]string{}}
	doc, err := c.planProject()
	c.findings.Place(p.Path)
	if err := cmp.Or(err, c.findings.Err()); err != nil {
		return "", nil, err
	}
	name := "untitled"
	if p.Path != "" {
		name = strings.TrimSuffix(filepath.Base(p.Path), filepath.Ext(p.Path))
	}
	path := filepath.Join(dir, portableName(name)+ProjectExt)
	if err := c.write(ctx, path, doc); err != nil {
		return "", nil, fmt.Errorf("cannot collect into %s: %w", dir, err)
	}
	return path, c.findings, nil
}

// collector is the state of one Collect. It decides every copy before it makes the first.
type collector struct {
	*Project
	dir    string
	needed *graph.Document // the part of the document that draws the output
	// reserved holds the paths in use, each with the last number that was added to its name, or 1. They are in lower
	// case, because some disks ignore case.
	reserved map[string]int
	newPaths map[string]string // the new path of each file, by its real path
	copies   []fileCopy
	findings diag.List
}

// fileCopy is one file that is to be written.
type fileCopy struct {
	path  string
	write func(ctx context.Context, to io.Writer) error
}

// planProject lists the copies, and returns the document that uses them.
func (c *collector) planProject() (*graph.Document, error) {
	doc := *c.Doc
	doc.Libraries = c.planEffects()
	for _, font := range plan.FontFiles(c.Doc, c.Library.Catalog()) {
		if !slices.Contains(doc.Fonts, font) {
			doc.Fonts = append(slices.Clip(doc.Fonts), font)
		}
	}
	var edits graph.Batch
	for _, ref := range doc.Files() {
		edits.Edits = append(edits.Edits, ref.PointTo(c.planFile(ref)))
	}
	return edits.Apply(&doc)
}

// planFile lists the copies of a file, a sequence or a model, and returns its new path.
func (c *collector) planFile(ref graph.FileRef) string {
	original := filetree.Real(ref.Path)
	if newPath, done := c.newPaths[original]; done {
		return newPath
	}
	folder := mediaFolder
	if ref.Node == "" && ref.Param == graph.FontParam {
		folder = fontFolder
	}
	name := portableName(filepath.Base(ref.Path))
	files, err := numbered.Files(ref.Path)
	for _, file := range files {
		err = cmp.Or(err, checkRegularFile(file))
	}
	if err == nil && effects.ModelMedia.Has(ref.Path) && !effects.MeshMedia.Has(ref.Path) {
		_, err = media.LoadModel(media.Request{Path: ref.Path, Fit: true}) // It may lack one of its buffers.
	}
	if err != nil {
		message := fmt.Sprintf("%s cannot be collected: %v", ref.Path, diag.WithoutPath(err))
		c.reportMissing(ref.Component, ref.Node, "media", message)
		return c.reserve(folder, name)
	}
	var newPath string
	switch companions := media.Companions(ref.Path); {
	case companions != nil:
		newPath = c.planModel(ref.Path, companions)
	case numbered.IsPattern(ref.Path):
		// A sequence has a folder to itself, so that no other file can pass for one of its frames.
		newPath = filepath.Join(c.reserve(folder, "sequence"), name)
		for _, file := range files {
			c.copyFile(file, filepath.Join(filepath.Dir(newPath), portableName(filepath.Base(file))))
		}
	default:
		newPath = c.reserve(folder, name)
		c.copyFile(ref.Path, newPath)
	}
	c.newPaths[original] = newPath
	return newPath
}

// planModel lists the copies of a model and of the other files that it needs, and returns its new path. They get a
// folder to themselves, and keep their names and their places, because the model names them.
func (c *collector) planModel(path string, companions []string) string {
	top := filepath.Dir(path)
	for _, file := range companions {
		for !filetree.Within(file, top) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	folder := c.reserve(mediaFolder, portableName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
	newPath := func(file string) string { return filepath.Join(folder, strings.TrimPrefix(file, top)) }
	for _, file := range append(companions, path) {
		c.copyFile(file, newPath(file))
	}
	return newPath(path)
}

// reportMissing reports something that cannot be copied. That is an error unless only an unused node needs it.
// component names the component whose body holds the node, or is "".
func (c *collector) reportMissing(component effects.ID, node graph.NodeID, code, message string) {
	d := diag.Diagnostic{Code: code, Node: string(node), Message: message}
	whole, needed := c.Doc, c.needed
	if component != "" {
		d.Node = string(c.Doc.FirstUse(c.Library.Catalog(), component, node))
		whole = c.Doc.Components[component].Body
		needed = graph.New()
		if pruned := c.needed.Components[component]; pruned != nil {
			needed = pruned.Body
		}
	}
	if n := whole.Nodes[node]; n != nil {
		d.Span = n.Span
		if needed.Nodes[node] == nil || n.Bypass {
			d.Severity = diag.Warning
		}
	}
	c.findings.Add(d)
}

// reserve returns a path in one of the folders that nothing else has been given. It numbers the name if it must.
func (c *collector) reserve(folder, name string) string {
	ext := filepath.Ext(name)
	path := filepath.Join(c.dir, folder, name)
	wanted := strings.ToLower(path)
	for c.reserved[strings.ToLower(path)] > 0 {
		c.reserved[wanted]++
		path = filepath.Join(c.dir, folder, strings.TrimSuffix(name, ext)+"-"+strconv.Itoa(c.reserved[wanted])+ext)
	}
	c.reserved[strings.ToLower(path)] = 1
	return path
}

// portableName replaces what one of the systems does not allow in a file's name.
func portableName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == utf8.RuneError || strings.ContainsRune(`<>:"\|?*`, r) {
			return '_'
		}
		return r
	}, name)
}

// checkRegularFile refuses a folder, a device or a pipe.
func checkRegularFile(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	return err
}

func (c *collector) copyFile(from, to string) {
	c.copies = append(c.copies, fileCopy{to, func(ctx context.Context, w io.Writer) error {
		file, err := os.Open(from)
		if err != nil {
			return err
		}
		defer file.Close()
		// The copy goes in pieces, so that cancelling need not wait for a long video.
		const piece = 64 << 20
		for err == nil {
			_, err = io.CopyN(w, file, piece)
			err = cmp.Or(ctx.Err(), err)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}})
}

// write makes the copies, and then the project file. A folder that has that file is therefore complete.
func (c *collector) write(ctx context.Context, path string, doc *graph.Document) error {
	isNew, err := ensureEmptyFolder(c.dir)
	if err != nil {
		return diag.WithoutPath(err)
	}
	err = c.writeCopies(ctx)
	if err == nil {
		err = store.Save(path, doc)
	}
	if err != nil {
		for _, folder := range []string{mediaFolder, fontFolder, effectsFolder} {
			_ = os.RemoveAll(filepath.Join(c.dir, folder)) // Only the first error is reported.
		}
		if isNew {
			_ = os.Remove(c.dir)
		}
	}
	return err
}

func (c *collector) writeCopies(ctx context.Context) error {
	for _, file := range c.copies {
		if err := cmp.Or(ctx.Err(), os.MkdirAll(filepath.Dir(file.path), 0o777)); err != nil {
			return err
		}
		if err := atomicfile.Write(file.path, func(w io.Writer) error { return file.write(ctx, w) }); err != nil {
			return err
		}
	}
	return nil
}

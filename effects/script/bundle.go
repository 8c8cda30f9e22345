package script

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/pathtext"
)

var (
	//go:embed js/effect.js
	effectModule string
	//go:embed js/tags.js
	tagsModule string
)

// curatedTags is the list of curated tags as a JavaScript array.
var curatedTags = `["` + strings.Join(effects.CuratedTags(), `", "`) + `"]`

// ownModules holds the modules that Weft supplies. An import whose path ends in one of these names gets that module.
var ownModules = map[string]string{
	"runtime/effect.js": effectModule,
	"runtime/tags.js":   strings.Replace(tagsModule, "CURATED_TAGS", curatedTags, 1),
}

const (
	// esbuild names a file by one of these namespaces, a colon, and the name that diagnostics use.
	authorSpace = "author"
	ownSpace    = "weft"
	// exportsName is the global variable in which a bundle leaves the definition's exports.
	exportsName = "__exports"
)

// impossibleDir is a folder that cannot exist. For an import with a computed path, esbuild searches the disk from
// this folder without calling the plugin. If the path climbs out of the folder and matches a file, load refuses it.
var impossibleDir = os.DevNull + strings.Repeat("/_", 64)

// bundler answers every request that esbuild makes for a file, so that it reads nothing itself.
type bundler struct {
	job   effects.Job
	files *files.Reader
}

// bundle joins a definition and its imports into one script that ends in its source map.
func bundle(job effects.Job, lib *files.Reader) (string, diag.List) {
	b := bundler{job, lib}
	result := api.Build(api.BuildOptions{
		EntryPoints:    []string{effects.DefinitionFile},
		Bundle:         true,
		Format:         api.FormatIIFE,
		GlobalName:     exportsName,
		Target:         api.ES2022,
		Supported:      map[string]bool{"async-generator": false, "for-await": false}, // goja lacks these
		Banner:         map[string]string{"js": `"use strict";`},
		Sourcemap:      api.SourceMapInline,
		SourcesContent: api.SourcesContentExclude,
		LegalComments:  api.LegalCommentsNone,
		TsconfigRaw:    "{}",
		Plugins: []api.Plugin{{Name: "library", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: ".*"}, b.resolve)
			build.OnLoad(api.OnLoadOptions{Filter: ".*"}, b.load)
		}}},
	})
	var diags diag.List
	for _, m := range result.Errors {
		diags.Add(b.diagnostic(m, diag.Error))
	}
	for _, m := range result.Warnings {
		diags.Add(b.diagnostic(m, diag.Warning))
	}
	if diags.HasErrors() {
		return "", diags
	}
	return string(result.OutputFiles[0].Contents), diags
}

func (b bundler) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	for name := range ownModules {
		if strings.HasSuffix("/"+args.Path, "/"+name) {
			return api.OnResolveResult{Namespace: ownSpace, Path: name}, nil
		}
	}
	file := b.job.Definition
	if importer, ok := args.PluginData.(string); ok {
		if !strings.HasPrefix(args.Path, "./") && !strings.HasPrefix(args.Path, "../") {
			const rule = `an effect imports only files of its library, by paths that start with "./" or "../"`
			return resolveError(fmt.Sprintf("cannot import %q; %s", args.Path, rule))
		}
		file = path.Join(path.Dir(importer), args.Path)
	}
	_, err := b.files.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		hint := diag.Closest(path.Base(file), b.files.List(path.Dir(file)))
		return resolveError(strings.TrimSuffix(fmt.Sprintf("there is no file %s; %s", b.job.Name(file), hint), "; "))
	}
	if err != nil {
		return resolveError(err.Error())
	}
	return api.OnResolveResult{Namespace: authorSpace, Path: pathtext.Encode(b.job.Name(file)), PluginData: file}, nil
}

func resolveError(reason string) (api.OnResolveResult, error) {
	return api.OnResolveResult{Errors: []api.Message{{Text: reason}}}, nil
}

func (b bundler) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	if args.Namespace == ownSpace {
		text := ownModules[args.Path]
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderJS}, nil
	}
	file, ok := args.PluginData.(string)
	if !ok {
		return api.OnLoadResult{}, errors.New("the path of an import cannot be computed")
	}
	text, err := b.files.Read(file)
	// esbuild would follow a sourceMappingURL comment and read the file that it names, even outside the library.
	text = strings.ReplaceAll(text, " sourceMappingURL=", " sourceMappingUrl=")
	result := api.OnLoadResult{Contents: &text, Loader: api.LoaderJS, PluginData: file, ResolveDir: impossibleDir}
	if path.Ext(file) == ".json" {
		result.Loader = api.LoaderJSON
	}
	return result, err
}

func (b bundler) diagnostic(m api.Message, severity diag.Severity) diag.Diagnostic {
	d := diag.Diagnostic{Span: diag.Span{File: b.job.File()}, Severity: severity, Code: "syntax", Message: m.Text}
	if m.PluginName != "" {
		d.Code = "import"
	}
	if at := m.Location; at != nil {
		file, _, _ := strings.Cut(strings.TrimPrefix(at.File, authorSpace+":"), " with {")
		offset := min(at.Column, len(at.LineText)) // esbuild counts columns in bytes
		col := 1 + utf8.RuneCountInString(at.LineText[:offset])
		d.Span = diag.Span{File: pathtext.Decode(file), Line: at.Line, Col: col}
		if strings.HasPrefix(at.LineText[offset:], "\x1b[") {
			d.Message = "this is a terminal's colour code"
			d.Hint = "copy the text without its colours"
		} else if effects.IsName(at.Suggestion) {
			d.Hint = fmt.Sprintf("did you mean %q?", at.Suggestion)
		}
	}
	d.Message = strings.NewReplacer(`"`+authorSpace+":", `"`, `"`+ownSpace+":", `"`).Replace(d.Message)
	return d
}

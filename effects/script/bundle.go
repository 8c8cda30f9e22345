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

// ownModules answer any import that ends in their name.
var ownModules = map[string]string{
	"runtime/effect.js": effectModule,
	"runtime/tags.js":   strings.Replace(tagsModule, "CURATED_TAGS", `["`+strings.Join(effects.CuratedTags(), `", "`)+`"]`, 1),
}

const (
	// The bundler's names for files are these namespaces, a colon, and the name for diagnostics.
	authorSpace = "author"
	ownSpace    = "weft"
	// exportsName is the global variable in which a bundle leaves the definition's exports.
	exportsName = "__exports"
)

// nowhere is a folder that cannot exist. For an import with a computed path, esbuild searches the disk
// from there without asking; should it climb out and find anything, load refuses that.
var nowhere = os.DevNull + strings.Repeat("/_", 64)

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
			return refusal(fmt.Sprintf(`cannot import %q; an effect imports only files of its library, by paths that start with "./" or "../"`, args.Path))
		}
		file = path.Join(path.Dir(importer), args.Path)
	}
	_, err := b.files.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		hint := diag.Closest(path.Base(file), b.files.List(path.Dir(file)))
		return refusal(strings.TrimSuffix(fmt.Sprintf("there is no file %s; %s", b.job.Name(file), hint), "; "))
	} else if err != nil {
		return refusal(err.Error())
	}
	return api.OnResolveResult{Namespace: authorSpace, Path: pathtext.Encode(b.job.Name(file)), PluginData: file}, nil
}

func refusal(reason string) (api.OnResolveResult, error) {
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
	// esbuild would follow such a comment to a map of the author's, wherever that lies.
	text = strings.ReplaceAll(text, " sourceMappingURL=", " sourceMappingUrl=")
	result := api.OnLoadResult{Contents: &text, Loader: api.LoaderJS, PluginData: file, ResolveDir: nowhere}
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
		d.Span = diag.Span{File: pathtext.Decode(file), Line: at.Line, Col: 1 + utf8.RuneCountInString(at.LineText[:min(at.Column, len(at.LineText))])}
		if strings.HasPrefix(at.LineText[min(at.Column, len(at.LineText)):], "\x1b[") {
			d.Message, d.Hint = "this is a terminal's colour code", "copy the text without its colours"
		} else if effects.IsName(at.Suggestion) {
			d.Hint = fmt.Sprintf("did you mean %q?", at.Suggestion)
		}
	}
	d.Message = strings.NewReplacer(`"`+authorSpace+":", `"`, `"`+ownSpace+":", `"`).Replace(d.Message)
	return d
}

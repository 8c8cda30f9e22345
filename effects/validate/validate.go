// Package validate checks what a definition says and makes an effects.Definition of it.
//
// There are three kinds of diagnostic. A structural fault is an Error, and the effect does not load. A broken
// convention, or a fault in how the effect is presented, is an Error too, but the effect loads. Anything that is only
// ignored or suspicious is a Warning.
package validate

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
)

// Limits on one definition, far above real use.
const (
	maxEntries     = 4096 // in any one object or array
	maxPasses      = 256
	maxTextures    = 256
	maxTextureSize = 16384
	maxTargets     = 8
	maxRepeat      = 1024
	maxCount       = 1 << 26
	maxWorkgroups  = 65535
	maxBufferSize  = 1 << 30
	maxSlot        = 4095
	maxFindings    = 1000
)

var effectSchema = schema{"at the top of a definition", []string{
	"name", "namespace", "func", "id", "description", "credit", "tags", "keywords",
	"globals", "handles", "objects", "textures", "textures3d", "passes",
	"buffers", "inits", "queues", "frames",
	"outputTex", "outputTex3d", "outputGeo", "outputXyz", "outputVel", "outputRgba",
	"externalTexture", "externalMesh", "builtinMeshes", "uniformLayout", "uniformLayouts",
	"paramAliases", "openCategories", "defaultProgram", "hidden", "deprecatedBy",
	"onInit", "onUpdate", "onDestroy", "asyncInit",
}}

// Fields lists the fields that a definition may have at its top.
func Fields() []string { return slices.Clone(effectSchema.keys) }

type checker struct {
	job    effects.Job
	files  *files.Reader
	def    effects.Definition
	diags  diag.List
	broken bool // a fault keeps the effect from loading

	params      map[string]int     // indexes into def.Params, by name
	uniforms    map[string]int     // the same, by the name that shaders see
	palettes    *palettes          // nil until first needed
	symbols     map[string]*symbol // what a schedule can name
	hasOnUpdate bool               // the effect has an onUpdate
}

// Definition checks root, the contents of the job's definition file, and reads the shaders and other
// files that it names from lib. It never modifies root, and equal inputs give equal results. The
// caller fills in the result's Inputs and Cacheable, and the Code of an effect that has hooks.
func Definition(root *tree.Node, job effects.Job, lib *files.Reader) effects.Loaded {
	c := checker{
		job:      job,
		files:    lib,
		params:   map[string]int{},
		uniforms: map[string]int{},
		symbols:  map[string]*symbol{},
		def: effects.Definition{
			ID:       job.ID(),
			Span:     root.Span,
			Builtin:  job.Builtin,
			Programs: map[string]effects.Program{},
		},
	}
	c.effect(field{Node: root, at: root.Span})
	c.diags.Sort()
	loaded := effects.Loaded{ID: c.def.ID, Diagnostics: capped(c.diags)}
	if !c.broken {
		loaded.Definition = &c.def
	}
	return loaded
}

// capped shortens a list to maxFindings diagnostics, so that it stays readable. It drops warnings before errors.
func capped(list diag.List) diag.List {
	if len(list) <= maxFindings {
		return list
	}
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	file := diag.Span{File: list[0].Span.File}
	more := diag.Warningf(file, "limit", "%d more findings are not shown", len(list)-maxFindings)
	list = slices.Clone(list[:maxFindings])
	list.Sort()
	return append(list, more)
}

func (c *checker) effect(f field) {
	s := effectSchema
	if c.job.IsPortable() {
		s.keys = append(Fields(), "starter")
	}
	if !c.object(f, s) {
		return
	}
	c.identity(f)
	c.parameters(f.get("globals"))
	c.external(f)
	c.addFiles(f)
	c.objects(f.get("objects"))
	c.checkObjectSource(f)
	c.textures(f)
	c.checkObjectLayers(f.get("objects"))
	c.hasOnUpdate = f.has("onUpdate")
	c.buffers(f.get("buffers"))
	if c.job.IsPortable() {
		c.portablePasses(f)
	} else {
		c.passes(f.get("passes"))
	}
	c.schedule(f)
	c.limitSizes(f.get("globals"))
	c.layouts(f)
	c.outputs(f)
	c.def.Script = effects.Script{
		Init:      c.hasKind(f.get("onInit"), tree.Function),
		Update:    c.hasKind(f.get("onUpdate"), tree.Function),
		Destroy:   c.hasKind(f.get("onDestroy"), tree.Function),
		AsyncInit: c.hasKind(f.get("asyncInit"), tree.Function),
	}
	c.nonFatal(func() { c.presentation(f) })
}

func (c *checker) identity(f field) {
	name := f.get("name")
	fn := c.name(f.get("func"))
	namespace := c.name(f.get("namespace"))
	c.def.Name = c.text(name)
	if c.job.IsPortable() {
		if namespace != "" && namespace != effects.UserNamespace {
			c.warn(f.get("namespace"), "ignored-field", "remove it",
				"a Portable effect is always in the namespace %q", effects.UserNamespace)
		}
		if fn == "" && c.def.Name != "" {
			fn = effects.ToName(c.def.Name)
		}
		namespace = effects.UserNamespace
		c.def.Name = cmp.Or(c.def.Name, fn)
	}
	if strings.TrimSpace(c.def.Name) == "" && c.require(name, `name: "My Effect"`) && name.is(tree.String) {
		c.mismatch(name, "the name to show for the effect")
	}
	c.def.ID = effects.NewID(cmp.Or(namespace, c.def.ID.Namespace()), cmp.Or(fn, c.def.ID.Func()))
}

func (c *checker) presentation(f field) {
	c.text(f.get("id"))
	c.def.Description = c.text(f.get("description"))
	c.def.Credit = c.text(f.get("credit"))
	c.def.DefaultProgram = c.text(f.get("defaultProgram"))
	c.def.DeprecatedBy = c.text(f.get("deprecatedBy"))
	c.def.Hidden = c.flag(f.get("hidden"))
	for tag := range c.items(f.get("tags")) {
		if !tag.is(tree.String) {
			c.mismatch(tag, "a string")
			continue
		}
		c.def.Tags = append(c.def.Tags, tag.Text)
		if curated := effects.CuratedTags(); !c.job.IsPortable() && !slices.Contains(curated, tag.Text) {
			c.fault(tag, "unknown-tag", suggest(tag.Text, curated), "%s is not a curated tag", tag.Describe())
		}
	}
	for keyword := range c.items(f.get("keywords")) {
		if c.hasKind(keyword, tree.String) {
			c.def.Keywords = append(c.def.Keywords, keyword.Text)
		}
	}
	c.openCategories(f.get("openCategories"))
	c.aliases(f.get("paramAliases"))
	c.handles(f.get("handles"))

	var err error
	c.def.Help, err = c.files.Read(path.Join(c.job.Dir(), effects.HelpFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.warn(f, "unreadable-file", "", "%v", err)
	}
}

func (c *checker) openCategories(f field) {
	categories := []string{effects.GeneralCategory}
	for i := range c.def.Params {
		if category := c.def.Params[i].UI.Category; !slices.Contains(categories, category) {
			categories = append(categories, category)
		}
	}
	for item := range c.items(f) {
		if !c.hasKind(item, tree.String) {
			continue
		}
		c.def.OpenCategories = append(c.def.OpenCategories, item.Text)
		if !slices.Contains(categories, item.Text) {
			c.warn(item, "unknown-category", suggest(item.Text, categories),
				"no parameter is in the category %s", item.Describe())
		}
	}
}

func (c *checker) aliases(f field) {
	for alias := range c.fields(f) {
		if c.param(alias.Key) != nil {
			c.warn(alias, "ignored-field", "remove the alias", "is still the name of a parameter")
		} else if p := c.parameterNamed(alias); p != nil {
			if c.def.Aliases == nil {
				c.def.Aliases = map[string]string{}
			}
			c.def.Aliases[alias.Key] = p.Name
		}
	}
}

// external reads what the host supplies: a texture, a mesh, and the models to offer for that mesh.
func (c *checker) external(f field) {
	c.def.ExternalTexture = c.name(f.get("externalTexture"))
	c.def.ExternalMesh = c.oneOf(f.get("externalMesh"), "a mesh surface",
		"mesh0", "mesh1", "mesh2", "mesh3", "mesh4", "mesh5", "mesh6", "mesh7")
	for entry := range c.fields(f.get("builtinMeshes")) {
		if !entry.is(tree.String) {
			c.mismatch(entry, "the path of an OBJ file")
			continue
		}
		found, text, err := c.files.Above(c.job.Dir(), entry.Text)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			const hint = "put it beside the definition, or add the folder that holds it as the library"
			c.fault(entry, "missing-file", hint,
				"there is no %s in the effect's folder or above it in the library", entry.Describe())
		case err != nil:
			c.fault(entry, "unreadable-file", "", "%v", err)
		case len(c.def.Meshes) > 0:
			text = ""
		}
		c.def.Meshes = append(c.def.Meshes, effects.Mesh{Name: entry.Key, File: c.job.Name(found), Source: text})
	}
}

func (c *checker) outputs(f field) {
	for _, key := range []string{"outputXyz", "outputVel", "outputRgba"} {
		c.text(f.get(key)) // Only the type is checked. A particle stream is passed on whether or not it is named.
	}
	c.def.OutputTex = c.readable(f.get("outputTex"))
	c.def.OutputVolume = c.readable(f.get("outputTex3d"))
	c.def.OutputGeometry = c.readable(f.get("outputGeo"))
}

package validate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

var packedSchema = schema{"in a layout entry", []string{"name", "slot", "components"}}

// program reads a pass's program and, the first time that it is named, its WGSL file, or else its GLSL.
func (c *checker) program(f field) string {
	if !c.require(f, `program: "main"`) || !c.hasKind(f, tree.String) {
		return ""
	}
	if _, known := c.def.Programs[f.Text]; known {
		return f.Text
	}
	dir := path.Join(c.job.Dir(), path.Dir(f.Text))
	base := path.Base(f.Text)
	file := path.Join(dir, "wgsl", base+".wgsl")
	text, err := c.files.Read(file)
	c.def.Programs[f.Text] = effects.Program{Source: shaders.Source{File: c.job.Name(file), Text: text}}
	switch {
	case err == nil:
		c.def.Programs[f.Text] = effects.Program{Source: c.gather(shaders.Gather, file, text)}
	case !errors.Is(err, fs.ErrNotExist):
		c.fault(f, "unreadable-file", "", "%v", err)
	case slices.Contains(c.programsIn(dir, "glsl"), base):
		c.glslProgram(f, path.Join(dir, "glsl", base))
	default:
		hint := cmp.Or(diag.Closest(base, c.programsIn(dir, "wgsl")), "create it")
		c.fault(f, "missing-shader", hint, "there is no file %s", c.job.Name(file))
	}
	return f.Text
}

// glslProgram reads a program that has no WGSL. stem is the path of its files without their extensions.
func (c *checker) glslProgram(f field, stem string) {
	stage := func(extensions ...string) *shaders.Source {
		for _, extension := range extensions {
			text, err := c.files.Read(stem + extension)
			if err == nil {
				source := c.gather(shaders.GatherGLSL, stem+extension, text)
				source.Prelude = "#version 300 es\n"
				return &source
			}
			if !errors.Is(err, fs.ErrNotExist) {
				c.fault(f, "unreadable-file", "", "%v", err)
			}
		}
		return nil
	}
	if source := stage(".glsl", ".frag"); source != nil {
		source.Vertex = stage(".vert")
		c.def.Programs[f.Text] = effects.Program{Source: *source}
	} else {
		c.fault(f, "missing-shader", "create it", "there is no file %s", c.job.Name(stem+".glsl"))
	}
}

// gatherer is shaders.Gather or shaders.GatherGLSL.
type gatherer func(
	file, text string, name func(string) string, read func(string) (string, error),
) (shaders.Source, diag.List)

// gather returns a shader with the files that it includes by path.
func (c *checker) gather(gather gatherer, file, text string) shaders.Source {
	source, faults := gather(file, text, c.job.Name, func(included string) (string, error) {
		text, err := c.files.Read(included)
		if errors.Is(err, fs.ErrNotExist) {
			hint := diag.Closest(path.Base(included), c.files.List(path.Dir(included)))
			hint = cmp.Or(hint, "a path starts from the folder of the file that includes it")
			err = fmt.Errorf("there is no file %s; %s", c.job.Name(included), hint)
		}
		return text, err
	})
	c.diags.Add(faults...)
	c.broken = c.broken || faults != nil
	return source
}

// programsIn lists the programs in an effect's wgsl or glsl folder.
func (c *checker) programsIn(dir, language string) []string {
	var names []string
	for _, file := range c.files.List(path.Join(dir, language)) {
		if ext := path.Ext(file); ext == "."+language || language == "glsl" && ext == ".frag" {
			names = append(names, strings.TrimSuffix(file, ext))
		}
	}
	return names
}

// layouts gives each program its entry of uniformLayouts, or else the effect's uniformLayout.
func (c *checker) layouts(effect field) {
	shared := c.layout(effect.get("uniformLayout"))
	own := map[string][]shaders.Packed{}
	for entry := range c.fields(effect.get("uniformLayouts")) {
		own[entry.Key] = c.layout(entry)
		if _, ok := c.def.Programs[entry.Key]; !ok {
			hint := suggest(entry.Key, slices.Sorted(maps.Keys(c.def.Programs)))
			c.warn(entry, "ignored-field", hint, "no pass uses the program %q", entry.Key)
		}
	}
	for name, program := range c.def.Programs {
		program.Layout = own[name]
		if program.Layout == nil {
			program.Layout = shared
		}
		c.def.Programs[name] = program
	}
}

// layout reads { name: { slot, components } }, or an array of { name, slot, components }. A layout in bytes only
// repeats what the shader's struct says, so Weft takes the places from there.
func (c *checker) layout(f field) []shaders.Packed {
	if kind := f.get("type"); kind.is(tree.String) && kind.Text == "byte" {
		return nil
	}
	entries := c.fields(f)
	if f.is(tree.Array) {
		entries = c.items(f)
	}
	var layout []shaders.Packed
	owners := map[int]string{} // by component, counted across slots
	for entry := range entries {
		packed, ok := c.packed(entry)
		if !ok {
			continue
		}
		layout = append(layout, packed)
		owner := ""
		for i := range packed.Size {
			at := packed.Slot*4 + packed.First + i
			owner = cmp.Or(owner, owners[at])
			owners[at] = packed.Name
		}
		if owner != "" {
			c.warn(entry, "layout-overlap", "give each value its own components",
				"overlaps %q in slot %d", owner, packed.Slot)
		}
	}
	return layout
}

func (c *checker) packed(f field) (shaders.Packed, bool) {
	slot := f.get("slot")
	letters := f.get("components")
	if !c.object(f, packedSchema) || !c.require(slot, "slot: 0") || !c.require(letters, `components: "xy"`) ||
		f.Key == "" && !c.require(f.get("name"), `name: "speed"`) {
		return shaders.Packed{}, false
	}
	first := strings.Index("xyzw", letters.Text)
	if !letters.is(tree.String) || letters.Text == "" || first < 0 {
		c.mismatch(letters, `neighbouring letters of "xyzw", in that order`)
		return shaders.Packed{}, false
	}
	name := cmp.Or(f.Key, c.text(f.get("name")))
	return shaders.Packed{Name: name, Slot: c.integer(slot, 0, maxSlot), First: first, Size: len(letters.Text)}, true
}

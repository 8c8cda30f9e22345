package author

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
)

const (
	codeNotPortable = "not-portable"
	codeFixedDefine = "fixed-define"
)

// packer is the state of one Pack.
type packer struct {
	Original
	lib      *files.Reader
	contents map[string][]byte
	programs []packedProgram // the program of each pass
	findings diag.List

	names     map[string]string // the name of each program, by its text
	constants []float64         // the numbers that passes give their uniforms
}

func newPacker(o Original) packer {
	return packer{Original: o, contents: map[string][]byte{}, names: map[string]string{}}
}

// Pack returns an effect as a zip in the Portable format: its definition as JSON, each shader with its
// includes flattened, its help and licence, and the data that it reads. Equal effects give equal bytes.
// Pack returns no zip if the findings hold an error. A hook is such an error, because JSON cannot hold a function.
func Pack(o Original) ([]byte, diag.List) {
	if o.Pack != nil {
		return o.Pack()
	}
	if o.Job.IsFile() {
		return packShader(o)
	}
	p := newPacker(o)
	isNotError := func(d diag.Diagnostic) bool { return d.Severity != diag.Error }
	p.findings = slices.DeleteFunc(validate.Shaders(o.Definition), isNotError)
	for _, f := range o.Fields.Children {
		if f.Kind == tree.Function && slices.Contains(validate.Fields(), f.Key) {
			fault := diag.Errorf(f.Span, codeNotPortable,
				"%s cannot be packed: a Portable effect is JSON, and has no hooks", f.Key)
			p.findings.Add(fault.WithHint("do its work in a shader, or share the effect's folder"))
		}
	}
	if len(p.findings) > 0 {
		return nil, p.findings
	}
	var err error
	p.lib, err = files.Open(o.Job)
	if err != nil {
		return nil, diag.List{diag.Errorf(o.Definition.Span, "unreadable-file", "%v", err)}
	}
	defer p.lib.Close()
	p.addShaders()
	p.addData()
	p.warnOfIncompatibilities()
	p.addDefinition(p.portable())
	if p.findings.HasErrors() {
		return nil, p.findings
	}
	return p.zip(), p.findings
}

// addShaders adds the program of each pass, as the effect has it.
func (p *packer) addShaders() {
	asWritten := p.hasPipelines()
	for i := range p.Definition.Passes {
		pass := &p.Definition.Passes[i]
		if asWritten {
			p.programs = append(p.programs, p.addProgramAsWritten(pass))
			continue
		}
		program := p.addProgram(pass, programRequest{})
		if program.bindsNothing {
			warning := diag.Warningf(pass.Span, codeNotPortable,
				"Noisemaker cannot run a shader that reads no uniform and no texture")
			p.findings.Add(warning.WithHint("have it read resolution"))
		}
		p.programs = append(p.programs, program)
	}
}

// warnOfIncompatibilities warns of features that run from the zip in Weft, but not in Noisemaker.
func (p *packer) warnOfIncompatibilities() {
	const hint = "pack a project that uses the effect, and Weft adapts the effect to Noisemaker"
	for _, d := range differences(p.Definition) {
		p.findings.Add(diag.Warningf(p.Definition.Span, codeNotPortable, "the effect %s", d.Text))
	}
	for _, param := range p.Definition.Params {
		if param.Type.IsCompound() {
			warning := diag.Warningf(param.Span, codeNotPortable, "Noisemaker has no %s parameters", param.Type)
			p.findings.Add(warning.WithHint(hint))
		}
	}
	for i := range p.Definition.Passes {
		pass := &p.Definition.Passes[i]
		for _, name := range feedsBack(p.Definition, pass) {
			warning := diag.Warningf(pass.Span, codeNotPortable,
				"Noisemaker cannot read and write %q in one pass", name)
			p.findings.Add(warning.WithHint(fmt.Sprintf("call it global_%s_state, or %s", name, hint)))
		}
	}
}

// addDefinition adds the definition file.
func (p *packer) addDefinition(root *tree.Node) {
	var compact, indented bytes.Buffer
	writeJSON(&compact, root)
	_ = json.Indent(&indented, compact.Bytes(), "", "  ") // writeJSON writes only valid JSON.
	p.contents[effects.PortableFile] = append(indented.Bytes(), '\n')
}

// addData adds the help, any licence, and the palettes that the effect reads.
func (p *packer) addData() {
	for _, file := range p.lib.List(p.Job.Dir()) {
		if file == effects.HelpFile || files.IsLicence(file) {
			p.add(file, path.Join(p.Job.Dir(), file))
		}
	}
	const palettes = "share/palettes.json"
	for _, file := range p.Used() {
		if strings.HasSuffix("/"+file, "/"+palettes) {
			p.add(palettes, file)
		}
	}
}

func (p *packer) add(name, file string) {
	data, err := p.lib.Raw(file)
	p.contents[name] = data
	if err != nil {
		p.findings.Add(diag.Errorf(p.Definition.Span, "unreadable-file", "%v", err))
	}
}

// portable returns the fields of the packed definition. It writes out the fields that Weft lets an author omit,
// because other hosts have other defaults.
func (p *packer) portable() *tree.Node {
	def := p.Definition
	root := clone(p.Fields)
	isUnknown := func(f *tree.Node) bool { return !slices.Contains(validate.Fields(), f.Key) }
	root.Children = slices.DeleteFunc(root.Children, isUnknown)
	setText(root, "name", def.Name)
	setText(root, "func", def.ID.Func())
	setText(root, "namespace", effects.UserNamespace)
	starter := set(root, "starter", tree.Bool)
	if def.IsStarter() {
		starter.Num = 1
	}
	if def.DefaultProgram != "" && def.ID.Namespace() != effects.UserNamespace {
		program := searchLine.ReplaceAllString(def.DefaultProgram, "${0}"+effects.UserNamespace+", ")
		setText(root, "defaultProgram", program)
	}
	for _, spec := range children(root, "globals") {
		if param, ok := def.Param(spec.Key); ok && !param.IsPort() && param.Define == "" {
			setText(spec, "uniform", param.Uniform)
		}
	}
	for _, spec := range children(root, "textures") {
		if t, ok := def.Texture(spec.Key); ok && spec.Get("format") == nil {
			setText(spec, "format", t.Format)
		}
	}
	p.renamePrograms(root)
	for i, mesh := range children(root, "builtinMeshes") {
		found, _, _ := p.lib.Above(p.Job.Dir(), mesh.Text) // If the file is missing, p.add reports that.
		mesh.Text = path.Clean(mesh.Text)
		if strings.HasPrefix(mesh.Text, "../") {
			mesh.Text = fmt.Sprintf("meshes/%d-%s", i+1, path.Base(found))
		}
		p.add(mesh.Text, found)
	}
	return root
}

// renamePrograms points the passes, the inits and the layouts at the programs in the zip.
func (p *packer) renamePrograms(root *tree.Node) {
	passes := p.Definition.Passes
	var written []*tree.Node
	for _, pass := range children(root, "passes") {
		setText(pass, "name", passes[len(written)].Name)
		written = append(written, drawsOf(pass)...)
		if pass.Get("inputs") == nil {
			set(pass, "inputs", tree.Object)
		}
	}
	written = append(written, children(root, "inits")...)
	// The inits are among the definition's passes only if it has a schedule.
	for i, node := range written[:min(len(written), len(passes))] {
		program := p.programs[i]
		setText(node, "program", program.name)
		if program.isGLSL || program.isAsWritten {
			continue
		}
		remove(node, "defines")
		remove(node, "constants")
		if program.isRewritten {
			remove(node, "straightAlpha")
			remove(node, "entryPoint")
		}
		pass := program.adapt(passes[i])
		for key, bindings := range bindingsOf(&pass) {
			if len(bindings) > 0 && (key == "uniforms" || program.isRewritten) {
				put(node, key, p.bindingsNode(root, bindings))
			}
		}
	}
	remove(root, "uniformLayout")
	putLayouts(root, p.programs)
}

// zip returns the archive. It cannot fail, because it writes to memory.
func (p *packer) zip() []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	modified := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // A fixed date gives equal effects equal bytes.
	for _, name := range slices.Sorted(maps.Keys(p.contents)) {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		_, _ = entry.Write(p.contents[name])
	}
	_ = archive.Close()
	return b.Bytes()
}

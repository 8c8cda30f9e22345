package author

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

const codeNotPortable = "not-portable"

// packer is the state of one Pack.
type packer struct {
	Original
	lib      *files.Reader
	contents map[string][]byte
	programs []string // the name in the zip of each pass's program
	findings diag.List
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
	p := packer{Original: o, contents: map[string][]byte{}}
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
	var compact, indented bytes.Buffer
	writeJSON(&compact, p.portable())
	_ = json.Indent(&indented, compact.Bytes(), "", "  ") // writeJSON writes only valid JSON.
	p.contents[effects.PortableFile] = append(indented.Bytes(), '\n')
	if p.findings.HasErrors() {
		return nil, p.findings
	}
	return p.zip(), p.findings
}

// addShaders adds the program of each pass under a name with no folders, in WGSL and in GLSL.
// A file with several entry points becomes several files.
func (p *packer) addShaders() {
	def := p.Definition
	for i := range def.Passes {
		pass := &def.Passes[i]
		same := slices.IndexFunc(def.Passes, func(other effects.Pass) bool {
			return other.Program == pass.Program && other.EntryPoint == pass.EntryPoint
		})
		if same < i {
			p.programs = append(p.programs, p.programs[same])
			continue
		}
		base := path.Base(pass.Program)
		name := base
		for n := 2; slices.Contains(p.programs, name); n++ {
			name = base + strconv.Itoa(n)
		}
		module, _ := shaders.Parse(def.Programs[pass.Program].Source) // Pack has checked that it builds.
		opts := def.ShaderOptions(pass, func(param *effects.Param) effects.Value { return param.Default })
		if program, _ := module.Build(opts); program.Uniforms.Size == 0 && len(program.Resources) == 0 {
			warning := diag.Warningf(pass.Span, codeNotPortable,
				"Noisemaker cannot run a shader that reads no uniform and no texture")
			p.findings.Add(warning.WithHint("have it read resolution"))
		}
		p.programs = append(p.programs, name)
		if def.Programs[pass.Program].Source.Language == shaders.WGSL {
			p.contents["wgsl/"+name+".wgsl"] = []byte(module.Flatten(opts))
		}
		for _, ext := range []string{".glsl", ".vert", ".frag"} {
			if glsl, err := p.lib.Raw(path.Join(p.Job.Dir(), path.Dir(pass.Program), "glsl", base+ext)); err == nil {
				p.contents["glsl/"+name+ext] = glsl
			}
		}
		p.addPrintedGLSL(name, pass, module, opts)
	}
}

// warnOfIncompatibilities warns of features that run from the zip in Weft, but not in Noisemaker.
func (p *packer) warnOfIncompatibilities() {
	for _, key := range []string{"buffers", "frames"} {
		if f := p.Fields.Get(key); f != nil {
			p.findings.Add(diag.Warningf(f.Span, codeNotPortable,
				"Noisemaker does not know %s, so the effect may not run there", key))
		}
	}
	for _, pass := range p.Definition.Passes {
		for _, output := range pass.Outputs {
			reads := slices.ContainsFunc(pass.Inputs, func(in effects.Binding) bool { return in.Value == output.Value })
			if _, own := p.Definition.Texture(output.Value); own && reads && !effects.IsShared(output.Value) {
				warning := diag.Warningf(pass.Span, codeNotPortable,
					"Noisemaker cannot read and write %q in one pass", output.Value)
				p.findings.Add(warning.WithHint(fmt.Sprintf("call it global_%s_state", output.Value)))
			}
		}
	}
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
	for i, pass := range children(root, "passes") {
		setText(pass, "name", passes[i].Name)
		if pass.Get("inputs") == nil {
			set(pass, "inputs", tree.Object)
		}
	}
	layouts := root.Get("uniformLayouts")
	var renamed []*tree.Node
	written := slices.Concat(children(root, "passes"), children(root, "inits"))
	// The inits are among the definition's passes only if it has a schedule.
	for i, pass := range written[:min(len(written), len(passes))] {
		setText(pass, "program", p.programs[i])
		if layout := layouts.Get(passes[i].Program); layout != nil && slices.Index(p.programs, p.programs[i]) == i {
			layout = clone(layout)
			layout.Key = p.programs[i]
			renamed = append(renamed, layout)
		}
	}
	if layouts != nil {
		layouts.Children = renamed
	}
}

func children(object *tree.Node, key string) []*tree.Node {
	if n := object.Get(key); n != nil {
		return n.Children
	}
	return nil
}

// set gives an object a field of that kind with the zero value, and returns it.
func set(object *tree.Node, key string, kind tree.Kind) *tree.Node {
	n := object.Get(key)
	if n == nil {
		n = new(tree.Node)
		object.Children = append(object.Children, n)
	}
	*n = tree.Node{Kind: kind, Key: key}
	return n
}

func setText(object *tree.Node, key, text string) { set(object, key, tree.String).Text = text }

func clone(n *tree.Node) *tree.Node {
	c := *n
	c.Children = make([]*tree.Node, len(n.Children))
	for i, child := range n.Children {
		c.Children[i] = clone(child)
	}
	return &c
}

// writeJSON writes a tree as JSON. It keeps the order of fields, because that is the order of the parameters.
// A value that JSON cannot hold is written as null.
func writeJSON(b *bytes.Buffer, n *tree.Node) {
	switch n.Kind {
	case tree.Bool, tree.Number:
		b.WriteString(n.Describe())
	case tree.String:
		b.WriteString(quote(n.Text, '"'))
	case tree.Array, tree.Object:
		brackets := "[]"
		if n.Kind == tree.Object {
			brackets = "{}"
		}
		b.WriteByte(brackets[0])
		for i, child := range n.Children {
			if i > 0 {
				b.WriteByte(',')
			}
			if n.Kind == tree.Object {
				b.WriteString(quote(child.Key, '"') + ":")
			}
			writeJSON(b, child)
		}
		b.WriteByte(brackets[1])
	default:
		b.WriteString("null")
	}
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

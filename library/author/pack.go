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
	programs map[string]string // the name in the zip of each program
	findings diag.List
}

// Pack returns an effect as a zip in the Portable format: its definition as JSON, each shader with its
// includes flattened, its help and licence, and the data that it reads. Equal effects give equal bytes.
// There is no zip if the findings hold an error, as they do for hooks, which JSON cannot carry.
func Pack(o Original) ([]byte, diag.List) {
	p := packer{Original: o, contents: map[string][]byte{}, programs: map[string]string{}}
	p.findings = slices.DeleteFunc(validate.Shaders(o.Definition), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	for _, f := range o.Fields.Children {
		if f.Kind == tree.Function && slices.Contains(validate.Fields(), f.Key) {
			p.findings.Add(diag.Errorf(f.Span, codeNotPortable, "%s cannot be packed: a Portable effect is JSON, and has no hooks", f.Key).
				WithHint("do its work in a shader, or share the effect's folder"))
		}
	}
	if len(p.findings) > 0 {
		return nil, p.findings
	}
	var err error
	if p.lib, err = files.Open(o.Job); err != nil {
		return nil, diag.List{diag.Errorf(o.Definition.Span, "unreadable-file", "%v", err)}
	}
	defer p.lib.Close()
	p.shaders()
	p.data()
	var compact, indented bytes.Buffer
	writeJSON(&compact, p.portable())
	_ = json.Indent(&indented, compact.Bytes(), "", "  ") // writeJSON writes nothing invalid
	p.contents[effects.PortableFile] = append(indented.Bytes(), '\n')
	if p.findings.HasErrors() {
		return nil, p.findings
	}
	return p.zip(), p.findings
}

// shaders adds each program under a plain name of its own, with its GLSL twin if it has one.
func (p *packer) shaders() {
	for _, program := range slices.Sorted(maps.Keys(p.Definition.Programs)) {
		base := path.Base(program)
		name := base
		for i := 2; p.contents["wgsl/"+name+".wgsl"] != nil; i++ {
			name = base + strconv.Itoa(i)
		}
		module, _ := shaders.Parse(p.Definition.Programs[program].Source) // Pack has built it
		p.programs[program], p.contents["wgsl/"+name+".wgsl"] = name, []byte(module.Flatten())
		for _, ext := range []string{".glsl", ".vert", ".frag"} {
			if twin, err := p.lib.Raw(path.Join(p.Job.Dir(), path.Dir(program), "glsl", base+ext)); err == nil {
				p.contents["glsl/"+name+ext] = twin
			}
		}
	}
}

// data adds the help, any licence, and the palettes that the effect reads.
func (p *packer) data() {
	for _, file := range p.lib.List(p.Job.Dir()) {
		stem := strings.ToUpper(strings.TrimSuffix(file, path.Ext(file)))
		if file == effects.HelpFile || slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, stem) {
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
	if p.contents[name] = data; err != nil {
		p.findings.Add(diag.Errorf(p.Definition.Span, "unreadable-file", "%v", err))
	}
}

// portable returns the fields of the packed definition. It spells out what Weft lets an author leave
// unsaid, since other hosts have other defaults.
func (p *packer) portable() *tree.Node {
	def := p.Definition
	root := clone(p.Fields)
	root.Children = slices.DeleteFunc(root.Children, func(f *tree.Node) bool { return !slices.Contains(validate.Fields(), f.Key) })
	setText(root, "name", def.Name)
	setText(root, "func", def.ID.Func())
	setText(root, "namespace", effects.UserNamespace)
	starter := set(root, "starter", tree.Bool)
	if def.IsStarter() {
		starter.Num = 1
	}
	if def.DefaultProgram != "" && def.ID.Namespace() != effects.UserNamespace {
		setText(root, "defaultProgram", searchLine.ReplaceAllString(def.DefaultProgram, "${0}"+effects.UserNamespace+", "))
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
	for i, pass := range children(root, "passes") {
		setText(pass, "name", def.Passes[i].Name)
		setText(pass, "program", p.programs[def.Passes[i].Program])
		if pass.Get("inputs") == nil {
			set(pass, "inputs", tree.Object)
		}
	}
	for _, layout := range children(root, "uniformLayouts") {
		if name, ok := p.programs[layout.Key]; ok {
			layout.Key = name
		}
	}
	for i, mesh := range children(root, "builtinMeshes") {
		found, _, _ := p.lib.Above(p.Job.Dir(), mesh.Text) // add reports a failure
		if mesh.Text = path.Clean(mesh.Text); strings.HasPrefix(mesh.Text, "../") {
			mesh.Text = fmt.Sprintf("meshes/%d-%s", i+1, path.Base(found))
		}
		p.add(mesh.Text, found)
	}
	return root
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

// writeJSON keeps the order of fields, which is the order of parameters. What JSON cannot hold is null.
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

// zip cannot fail, since it writes to memory.
func (p *packer) zip() []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(p.contents)) {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
		_, _ = entry.Write(p.contents[name])
	}
	_ = archive.Close()
	return b.Bytes()
}

package author

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/tree"
)

// maxCopied is the limit on the files of a copy, in bytes.
const maxCopied = 256 << 20

// importedPrefix is put before the name of another effect's definition file that the copy imports. Under its own
// name, that file would be loaded as a second effect.
const importedPrefix = "imported-"

var importedDefinition = regexp.MustCompile(`/(definition\.js(?:on)?["'])`)

// Fork copies an effect, under a new name, to a new folder in parent. The files that the effect uses from elsewhere
// in its library are copied too, at the same relative paths, so that the copy needs nothing outside its folder.
func Fork(parent, name string, from Original) (Made, error) {
	n, err := parseName(name)
	if err != nil {
		return Made{}, err
	}
	if body := from.Definition.Body; body != nil {
		return n.writeComponent(parent, body.Copy, from.Definition.Help)
	}
	if from.Job.IsFile() {
		return forkShader(parent, n, from)
	}
	lib, err := files.Open(from.Job)
	if err != nil {
		return Made{}, err
	}
	defer lib.Close()
	definition, err := lib.Read(from.Job.Definition)
	if err == nil {
		definition, err = from.rewritten(definition, from.newFields(n))
	}
	if err != nil {
		return Made{}, err
	}
	paths := from.Paths(lib)
	top := commonFolder(paths)
	contents := map[string][]byte{}
	size := 0
	for _, file := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		data, err := lib.Raw(file)
		if err != nil {
			return Made{}, err
		}
		size += len(data)
		if size > maxCopied {
			const message = "the files of %s are larger than the limit of %d MiB"
			return Made{}, fmt.Errorf(message, from.Definition.ID, maxCopied>>20)
		}
		if file == from.Job.Definition {
			data = []byte(definition)
		} else if files.IsDefinition(file) {
			file = path.Join(path.Dir(file), importedPrefix+path.Base(file))
		}
		if ext := path.Ext(file); ext == ".js" || ext == ".mjs" {
			data = importedDefinition.ReplaceAll(data, []byte("/"+importedPrefix+"$1"))
		}
		contents[strings.TrimPrefix(file, top)] = data
	}
	return n.write(parent, contents)
}

// commonFolder returns the deepest folder that holds all the paths. The result is "" or ends in a slash.
func commonFolder(paths []string) string {
	top, _ := path.Split(paths[0])
	for _, file := range paths {
		for !strings.HasPrefix(file, top) {
			top, _ = path.Split(strings.TrimSuffix(top, "/"))
		}
	}
	return top
}

// field is a new value for a field of a definition. The value is the string text, or false if isFalse is set.
type field struct {
	key, text string
	isFalse   bool
}

func (f field) literal(mark rune) string {
	if f.isFalse {
		return "false"
	}
	return quote(f.text, mark)
}

var searchLine = regexp.MustCompile(`(?m)^\s*search\s+`)

// newFields returns the fields in which a copy differs from the original.
func (o Original) newFields(n name) []field {
	def := o.Definition
	fields := []field{
		{key: "name", text: n.title},
		{key: "namespace", text: effects.UserNamespace},
		{key: "func", text: n.fn},
	}
	if def.DefaultProgram != "" {
		call := regexp.MustCompile(`\b` + regexp.QuoteMeta(def.ID.Func()) + `\(`)
		program := call.ReplaceAllString(def.DefaultProgram, n.fn+"(")
		if def.ID.Namespace() != effects.UserNamespace {
			program = searchLine.ReplaceAllString(program, "${0}"+effects.UserNamespace+", ")
		}
		fields = append(fields, field{key: "defaultProgram", text: program})
	}
	if def.Hidden {
		fields = append(fields, field{key: "hidden", isFalse: true})
	}
	if def.DeprecatedBy != "" {
		fields = append(fields, field{key: "deprecatedBy"})
	}
	return fields
}

// plainField matches a key, a colon or an equals sign, and a string or `true` that is the whole value. Its groups
// are the key's quotation mark, the key, the sign and the value.
var plainField = regexp.MustCompile(`^(["']?)(\w+)["']?\s*([:=])\s*` +
	"(\"(?:[^\"\\\\\n]|\\\\.)*\"|'(?:[^'\\\\\n]|\\\\.)*'|`(?:[^`\\\\$]|\\\\.)*`|true)" + `\s*(?:[,;}\w]|//|$)`)

// splice replaces some bytes of a text.
type splice struct {
	start, end int
	with       string
}

// rewritten returns the definition's text with new values. A value that is written as a literal is replaced where it
// stands. If any value is computed, the new text instead assigns all of them after it has made the effect.
func (o Original) rewritten(text string, fields []field) (string, error) {
	var splices []splice
	var absent []field
	var first []int // the match of the first field that is there
	for _, f := range fields {
		node := o.Fields.Get(f.key)
		if node == nil {
			absent = append(absent, f)
			continue
		}
		match := o.locate(text, node)
		if match == nil {
			return o.wrapped(text, fields)
		}
		valueStart, valueEnd := match[8], match[9]
		splices = append(splices, splice{valueStart, valueEnd, f.literal(markOf(text[valueStart]))})
		if first == nil {
			first = match
		}
	}
	// A definition has a name or a func, so there is a first field to put the others after.
	keyMark := text[first[2]:first[3]]
	form := ", %[1]s%[2]s%[1]s: %[3]s"
	if text[first[6]] == '=' {
		form = "; %[1]s%[2]s%[1]s = %[3]s"
	}
	for _, f := range absent {
		splices[0].with += fmt.Sprintf(form, keyMark, f.key, f.literal(markOf(text[first[8]])))
	}
	slices.SortFunc(splices, func(a, b splice) int { return cmp.Compare(b.start, a.start) })
	for _, s := range splices {
		text = text[:s.start] + s.with + text[s.end:]
	}
	return text, nil
}

// markOf returns the quotation mark with which to replace a literal that starts with that byte.
func markOf(first byte) rune {
	if first == '\'' {
		return '\''
	}
	return '"'
}

// locate returns the offsets in text of plainField's groups for a field. It returns nil if the field does not match.
func (o Original) locate(text string, node *tree.Node) []int {
	lines := strings.SplitAfter(text, "\n")
	if node.Span.File != o.Job.File() || node.Span.Line < 1 || node.Span.Line > len(lines) {
		return nil
	}
	line := []rune(lines[node.Span.Line-1])
	lineStart := len(strings.Join(lines[:node.Span.Line-1], ""))
	column := min(max(node.Span.Col-1, 0), len(line))
	at := lineStart + len(string(line[:column]))
	match := plainField.FindStringSubmatchIndex(text[at:])
	for i := range match {
		match[i] += at
	}
	if match == nil || text[match[4]:match[5]] != node.Key {
		return nil
	}
	return match
}

var defaultExport = regexp.MustCompile(`(?m)(^|[;}])(\s*)export\s+default\b`)

// wrapped returns the definition's text with a new default export, which makes the effect and then sets the fields.
func (o Original) wrapped(text string, fields []field) (string, error) {
	if len(defaultExport.FindAllStringIndex(text, 2)) != 1 {
		const message = "cannot rename the copy: %s has neither a plain name nor one `export default`"
		return "", fmt.Errorf(message, o.Job.File())
	}
	text = defaultExport.ReplaceAllString(text, "${1}${2}const copiedEffect =")
	const instance = "typeof copiedEffect === 'function' ? new copiedEffect() : copiedEffect"
	text += "\n\nexport default Object.defineProperties(" + instance + ", {\n"
	for _, f := range fields {
		text += fmt.Sprintf("  %s: { value: %s },\n", f.key, f.literal('\''))
	}
	return text + "})\n", nil
}

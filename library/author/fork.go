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

// importedPrefix renames another effect's definition that the copy imports, which would else be an effect too.
const importedPrefix = "imported-"

var importedDefinition = regexp.MustCompile(`/(definition\.js(?:on)?["'])`)

// Fork copies an effect, under a new name, to a new folder in parent. Whatever it uses from elsewhere in
// its library comes along, in the same place relative to it, so the copy needs nothing outside that folder.
func Fork(parent, name string, from Original) (Made, error) {
	n, err := parseName(name)
	if err != nil {
		return Made{}, err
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
	paths := slices.Concat(from.Used(), lib.Below(from.Job.Dir()))
	top, contents, size := commonFolder(paths), map[string][]byte{}, 0
	for _, file := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		data, err := lib.Raw(file)
		if size += len(data); err != nil {
			return Made{}, err
		} else if size > maxCopied {
			return Made{}, fmt.Errorf("the files of %s are larger than the limit of %d MiB", from.Definition.ID, maxCopied>>20)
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

// commonFolder returns the longest run of folders, each with its slash, that all the paths start with.
func commonFolder(paths []string) string {
	top, _ := path.Split(paths[0])
	for _, file := range paths {
		for !strings.HasPrefix(file, top) {
			top, _ = path.Split(strings.TrimSuffix(top, "/"))
		}
	}
	return top
}

// field is a new value for a field of a definition: text, or else false.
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
	fields := []field{{key: "name", text: n.title}, {key: "namespace", text: effects.UserNamespace}, {key: "func", text: n.fn}}
	if def.DefaultProgram != "" {
		program := regexp.MustCompile(`\b`+regexp.QuoteMeta(def.ID.Func())+`\(`).ReplaceAllString(def.DefaultProgram, n.fn+"(")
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

// plainField matches a key, a colon or an equals sign, and a string or `true` that is the whole value.
var plainField = regexp.MustCompile(`^(["']?)(\w+)["']?\s*([:=])\s*` +
	"(\"(?:[^\"\\\\\n]|\\\\.)*\"|'(?:[^'\\\\\n]|\\\\.)*'|`(?:[^`\\\\$]|\\\\.)*`|true)" + `\s*(?:[,;}\w]|//|$)`)

// splice replaces some bytes of a text.
type splice struct {
	start, end int
	with       string
}

// rewritten returns the definition's text with new values. Those that are written plainly are changed
// where they stand. If any is computed, they are all assigned once the effect has been made.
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
		if splices = append(splices, splice{match[8], match[9], f.literal(markOf(text[match[8]]))}); first == nil {
			first = match
		}
	}
	// A definition has a name or a func, so there is a first field to put the others after.
	keyMark, form := text[first[2]:first[3]], ", %[1]s%[2]s%[1]s: %[3]s"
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

// locate returns where in text the parts of plainField lie for a field, or nil if it is not written so.
func (o Original) locate(text string, node *tree.Node) []int {
	lines := strings.SplitAfter(text, "\n")
	if node.Span.File != o.Job.File() || node.Span.Line < 1 || node.Span.Line > len(lines) {
		return nil
	}
	line := []rune(lines[node.Span.Line-1])
	at := len(strings.Join(lines[:node.Span.Line-1], "")) + len(string(line[:min(max(node.Span.Col-1, 0), len(line))]))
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

func (o Original) wrapped(text string, fields []field) (string, error) {
	if len(defaultExport.FindAllStringIndex(text, 2)) != 1 {
		return "", fmt.Errorf("cannot rename the copy: %s has neither a plain name nor one `export default`", o.Job.File())
	}
	text = defaultExport.ReplaceAllString(text, "${1}${2}const copiedEffect =")
	text += "\n\nexport default Object.defineProperties(typeof copiedEffect === 'function' ? new copiedEffect() : copiedEffect, {\n"
	for _, f := range fields {
		text += fmt.Sprintf("  %s: { value: %s },\n", f.key, f.literal('\''))
	}
	return text + "})\n", nil
}

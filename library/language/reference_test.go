package language

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

var update = flag.Bool("update", false, "rewrite the generated parts of docs/authors/reference.md")

const (
	referencePage = "../../docs/authors/reference.md"
	examples      = "../../docs/authors/examples"
)

var generatedPart = regexp.MustCompile(
	`(?s)(<!-- Generated from the source: ([a-z -]+) -->\n).*?(<!-- End of the generated part -->)`)

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestReferenceIsCurrent(t *testing.T) {
	parts := map[string]string{
		"built-in values": builtinTable(t),
		"includes":        includeTables(),
		"soften":          listing(t, "soften"),
		"fountain":        listing(t, "fountain"),
	}
	have := readPage(t, referencePage)
	want := generatedPart.ReplaceAllStringFunc(have, func(part string) string {
		match := generatedPart.FindStringSubmatch(part)
		defer delete(parts, match[2])
		return match[1] + "\n" + parts[match[2]] + "\n" + match[3]
	})
	for name := range parts {
		t.Errorf("the page has no part for %s", name)
	}
	switch {
	case *update:
		if err := os.WriteFile(referencePage, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	case have != want:
		t.Error("docs/authors/reference.md is stale; run go test ./library/language -run Reference -update")
	}
}

func builtinTable(t *testing.T) string {
	var all []effects.Builtin
	for _, name := range effects.BuiltinNames() {
		all = append(all, effects.BuiltinNamed(name))
	}
	slices.Sort(all)
	var b strings.Builder
	b.WriteString("| Name | Type | Unit | Value |\n|---|---|---|---|\n")
	for _, builtin := range slices.Compact(all) {
		help := builtin.Help()
		if effects.BuiltinNamed(help.Names[0]) != builtin {
			t.Errorf("the built-in value %d is described under the name %q", builtin, help.Names[0])
		}
		names := strings.Join(help.Names, "`, `")
		fmt.Fprintf(&b, "| `%s` | `%s` | %s | %s |\n", names, help.Type, help.Unit, help.Text)
	}
	return b.String()
}

// listing returns the files of one of the example effects.
func listing(t *testing.T, effect string) string {
	sources, _ := filepath.Glob(filepath.Join(examples, effect, "wgsl", "*.wgsl"))
	slices.Reverse(sources) // The simulation comes before its drawing.
	var blocks []string
	for _, path := range append([]string{filepath.Join(examples, effect, "definition.js")}, sources...) {
		name, _ := filepath.Rel(examples, path)
		language := strings.TrimPrefix(filepath.Ext(path), ".")
		block := fmt.Sprintf("`%s`:\n\n```%s\n%s```\n", filepath.ToSlash(name), language, readPage(t, path))
		blocks = append(blocks, block)
	}
	return strings.Join(blocks, "\n")
}

// prose escapes what Markdown would take for HTML, for emphasis or for the end of a cell.
var prose = strings.NewReplacer("<", `\<`, "|", `\|`, "*", `\*`, "\n", " ")

func includeTables() string {
	var sections []string
	for _, name := range shaders.SharedIncludes() {
		file := "<" + name + ">"
		o := newOutline(file, shaders.SharedText(file), wgslDialect())
		var b strings.Builder
		fmt.Fprintf(&b, "### `%s`\n\n%s", file, introduction(o.text))
		var used []string
		for _, in := range o.includes {
			used = append(used, "`"+in.file+"`")
		}
		if used != nil {
			fmt.Fprintf(&b, "It includes %s.\n\n", strings.Join(used, ", "))
		}
		b.WriteString("| Declaration | Meaning |\n|---|---|\n")
		for _, s := range o.globals {
			fmt.Fprintf(&b, "| `%s` | %s |\n", declaration(s), prose.Replace(o.documentation(s)))
		}
		sections = append(sections, b.String())
	}
	return strings.Join(sections, "\n")
}

// declaration returns the whole of a declaration on one line, without the body of a function.
func declaration(s *symbol) string {
	text := s.describe()
	if s.kind == Function {
		text = strings.Join(strings.Fields(s.file.text[s.declared.Start:s.declared.End]), " ")
	}
	if len(s.members) > 0 {
		var members []string
		for _, member := range s.members {
			members = append(members, member.name+": "+member.typ)
		}
		text = fmt.Sprintf("struct %s { %s }", s.name, strings.Join(members, ", "))
	}
	return strings.NewReplacer("|", `\|`, "( ", "(", ", )", ")").Replace(text)
}

// introduction returns the comment that opens an include as Markdown, unless it belongs to the first declaration.
func introduction(text string) string {
	var comment strings.Builder
	for line := range strings.Lines(text) {
		words, isComment := strings.CutPrefix(line, "//")
		if isComment {
			comment.WriteString(strings.TrimPrefix(words, " "))
			continue
		}
		if comment.Len() == 0 || line != "\n" && line[0] != '#' {
			return ""
		}
		break
	}
	var b strings.Builder
	for paragraph := range strings.SplitSeq(strings.TrimRight(comment.String(), "\n"), "\n\n") {
		if strings.Contains("\n"+paragraph, "\n ") {
			fmt.Fprintf(&b, "```text\n%s\n```\n\n", paragraph)
		} else {
			fmt.Fprintf(&b, "%s\n\n", prose.Replace(paragraph))
		}
	}
	return b.String()
}

package cli

import (
	"embed"
	"slices"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/library/author"
)

//go:embed completions
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"The shell: bash, zsh or fish."`
}

// Run prints a script made from the parser's own model, so it cannot fall behind the flags.
func (s *completionCommand) Run(c *invocation, parsed *kong.Context) error {
	script, err := template.New(s.Shell+".tmpl").Funcs(template.FuncMap{
		"flags":   func(command *kong.Node) []*kong.Flag { return slices.Concat(command.AllFlags(true)...) },
		"choices": choices,
		"isPath": func(f *kong.Flag) bool {
			return slices.Contains([]string{"DIR", "FILE", "OUT", "EFFECT"}, f.PlaceHolder)
		},
		"summary": summary,
	}).ParseFS(completionScripts, "completions/*")
	if err != nil {
		return err
	}
	return script.Execute(c.Stdout, parsed.Model)
}

// choices lists the words that a flag or an argument takes, with spaces between, if there are only a few.
func choices(v *kong.Value) string {
	if v.Name == "kind" {
		return strings.Join(author.Kinds(), " ")
	}
	return strings.ReplaceAll(v.Enum, ",", " ")
}

// summary is the first sentence of a help text, fit to stand in single quotes in any of the shells, and in zsh's brackets.
func summary(help string) string {
	sentence, _, _ := strings.Cut(help, ". ")
	return strings.NewReplacer("'", "’", "[", "(", "]", ")", `\`, "").Replace(strings.TrimSuffix(sentence, "."))
}

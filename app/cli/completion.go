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

// Run prints a completion script. It is generated from the parser's own model, so it always has the current flags.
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

// choices lists the words that a flag or an argument accepts, separated by spaces. It returns "" if the value is free.
func choices(v *kong.Value) string {
	if v.Name == "kind" {
		return strings.Join(author.Kinds(), " ")
	}
	return strings.ReplaceAll(v.Enum, ",", " ")
}

// summary returns the first sentence of a help text. It replaces the characters that are not allowed inside single
// quotes in one of the shells, or inside zsh's brackets.
func summary(help string) string {
	sentence, _, _ := strings.Cut(help, ". ")
	return strings.NewReplacer("'", "’", "[", "(", "]", ")", `\`, "").Replace(strings.TrimSuffix(sentence, "."))
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// examples end the help of each command, and of the program itself.
var examples = map[string][]string{
	"weft": {"weft", "weft show.weft", "weft render show.weft -o loop.mp4", "weft new pond"},
	"edit": {"weft show.weft", "weft sketch.dsl --library effects"},
	"render": {
		"weft render show.weft -o still.png --frame 120 --size 3840x2160",
		"weft render show.weft -o loop.mp4 --set glow1.intensity=2",
		"weft render show.weft -o frames/%04d.exr --frames 0-99",
	},
	"check":      {"weft check show.weft", "weft check effects/pond --watch"},
	"convert":    {"weft convert sketch.dsl -o show.weft", "weft convert show.weft -o -"},
	"collect":    {"weft collect show.weft -o delivery", "weft collect sketch.dsl --library effects -o delivery"},
	"list":       {"weft list blur", "weft list --library effects --json"},
	"plan":       {"weft plan show.weft", "weft plan show.weft --no-optimize"},
	"bench":      {"weft bench show.weft", "weft bench show.weft --size 3840x2160 --frames 300"},
	"new":        {"weft new pond", "weft new ./coral --kind simulation", "weft new myGlow --from filter.glow"},
	"pack":       {"weft pack pond", "weft pack effects/pond -o pond-2.zip"},
	"doctor":     {"weft doctor", "weft doctor --library effects"},
	"completion": {"weft completion bash", "weft completion fish"},
}

func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, parsed); err != nil {
		return err
	}
	name := parsed.Model.Name
	if command := parsed.Selected(); command != nil {
		name = command.Name
	}
	_, err := fmt.Fprintf(parsed.Stdout, "\nExamples:\n  %s\n", strings.Join(examples[name], "\n  "))
	return err
}

// asFlags lets "weft help render" and "weft version" work as they do in other programs.
func asFlags(args []string) []string {
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		return append(slices.Clone(args[1:]), "--"+args[0])
	}
	return args
}

// reworded puts the parser's most common complaints in Weft's words.
var reworded = strings.NewReplacer(
	"missing flags: --output=OUT", "say what to write with -o",
	"missing flags: --output=DIR", "name the folder to fill with -o",
	`expected "<file>"`, "name a project or a program",
	`expected "<path> ..."`, "name what to check",
	`expected "<name>"`, "give the new effect a name",
	`expected "<effect>"`, "name the effect",
	`expected "<shell>"`, "name the shell: bash, zsh or fish",
)

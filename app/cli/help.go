package cli

import (
	"fmt"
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

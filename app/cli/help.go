package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

const description = "Weft wires effects into live pictures. " +
	"FILE is a .weft project, a .dsl program, or a PNG that was rendered with --embed."

// longHelp holds the help texts that are too long for a struct tag. A tag refers to one as ${name}.
var longHelp = kong.Vars{
	"adapterHelp": "Draw on this graphics adapter: its number in weft doctor, or a part of its name.",
	"editHelp":    "Open the editor; with no file, on an example. This is the default command.",
	"desktopHelp": "If the file cannot be opened, say why in the window. " +
		"This is for launchers, which show no terminal.",
	"checkPathHelp": "An effect's folder or a file in it, a library, a zip, a shader, a program or a project.",

	"newNameHelp": `What to call it, such as pond or "Still Pond". A path, such as ./pond, also says where to put it.`,
	"newKindHelp": "The template: generator, filter (the default), mixer, simulation, compute, isf or shadertoy.",
	"newFromHelp": "Copy this effect instead: a name such as filter.glow, a folder or a zip. " +
		"Or make a component of this project or program.",

	"setHelp": "Change a value, written as in the DSL. NODE is an ID such as glow1. " +
		"For a shader, NAME=VALUE sets an input, and a picture takes a path. May be repeated.",
	"sendHelp": "Also send the picture to this address, such as pipewire:Weft. This needs no display. " +
		"May be repeated.",
	"renderOutputHelp": "The file to write: .png, .jpg, .exr, .mp4, .webm, .mov or .gif. " +
		"%04d in a picture's name makes a sequence, and %% is a percent sign. - streams raw RGBA frames.",
	"fpsHelp": "Frames a second: the project's unless given, and at most 50 in a GIF. " +
		"It may be a fraction, such as 30000/1001.",
	"framesHelp": "The frames to draw, both ends included, instead of the work range or the whole duration. " +
		"A- streams without end.",
	"samplesHelp": "Antialias: average N drawings of each frame, each moved by a part of a pixel.",
}

// examples are printed at the end of the help of each command, and of the program itself.
var examples = map[string][]string{
	"weft": {"weft", "weft show.weft", "weft render show.weft -o loop.mp4", "weft new pond"},
	"edit": {"weft show.weft", "weft sketch.dsl --library effects"},
	"play": {"weft play show.weft", "weft play show.weft --outputs gallery.json --osc 9000"},
	"render": {
		"weft render show.weft -o still.png --frame 120 --size 3840x2160",
		"weft render show.weft -o loop.mp4 --set glow1.intensity=2",
		"weft render show.weft -o frames/%04d.exr --frames 0-99",
	},
	"check":   {"weft check show.weft", "weft check effects/pond --watch"},
	"convert": {"weft convert sketch.dsl -o show.weft", "weft convert show.weft -o -"},
	"collect": {"weft collect show.weft -o delivery", "weft collect sketch.dsl --library effects -o delivery"},
	"list":    {"weft list blur", "weft list --library effects --json"},
	"plan":    {"weft plan show.weft", "weft plan show.weft --no-optimize"},
	"bench":   {"weft bench show.weft", "weft bench show.weft --size 3840x2160 --frames 300"},
	"new": {
		"weft new pond", "weft new ./coral --kind simulation", "weft new myGlow --from filter.glow",
		"weft new look --from look.weft --input image1 --expose glow1.radius=size",
	},
	"pack":       {"weft pack pond", "weft pack effects/pond -o pond-2.zip", "weft pack show.weft -o show"},
	"lsp":        {"weft lsp", "weft lsp --library effects"},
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

// reworded replaces the parser's most common error messages with plainer ones.
var reworded = strings.NewReplacer(
	"missing flags: --output=OUT", "say what to write with -o",
	"missing flags: --output=DIR", "name the folder to fill with -o",
	`expected "<file>"`, "name a project or a program",
	`expected "<path> ..."`, "name what to check",
	`expected "<name>"`, "give the new effect a name",
	`expected "<effect>"`, "name the effect",
	`expected "<shell>"`, "name the shell: bash, zsh or fish",
)

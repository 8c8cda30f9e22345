// Package cli is Weft's command line: its flags and help, one file for each command, and the wording and exit
// status of every failure. docs/guide/cli.md is its manual.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
)

// The exit statuses.
const (
	exitOK    = 0
	exitFault = 1 // There is a fault in the input or in the run.
	exitUsage = 2
)

// Env is what the commands need from the program around them.
type Env struct {
	Stdout, Stderr io.Writer
	// Edit opens the editor's window on a project.
	Edit func(*project.Project) error
	// Play runs a show until the context ends.
	Play func(context.Context, Show) error
}

type commandLine struct {
	Library []string         `placeholder:"DIR" sep:"none" help:"Add every effect folder below DIR. May be repeated."`
	Adapter string           `placeholder:"NAME" help:"${adapterHelp}"`
	Version kong.VersionFlag `help:"Print the version."`

	Edit    editCommand    `cmd:"" default:"withargs" help:"${editHelp}"`
	Play    playCommand    `cmd:"" help:"Run a show on the full screen, without the editor."`
	Render  renderCommand  `cmd:"" help:"Render a picture, a sequence or a video, without a window."`
	Check   checkCommand   `cmd:"" help:"Validate effects, libraries, programs and projects, shaders included."`
	Convert convertCommand `cmd:"" help:"Turn a .dsl program into a .weft project, or back."`
	Collect collectCommand `cmd:"" help:"Copy a project, with its media, fonts and effects, into one folder."`
	List    listCommand    `cmd:"" help:"List the effects."`
	Plan    planCommand    `cmd:"" help:"Print the passes and textures that will run."`
	Bench   benchCommand   `cmd:"" help:"Time the frames of a file."`
	New     newCommand     `cmd:"" help:"Start an effect from a template, or as a copy of another."`
	Pack    packCommand    `cmd:"" help:"Zip an effect in the Portable format, for sharing."`
	Lsp     lspCommand     `cmd:"" help:"Be the language server of an editor, for WGSL and GLSL."`
	Doctor  doctorCommand  `cmd:"" help:"Report the graphics adapter, where effects come from, and what is missing."`

	Completion completionCommand `cmd:"" help:"Print the script that completes these commands in a shell."`
}

// invocation holds what every command needs while it runs.
type invocation struct {
	Env
	libraries   graph.Libraries
	helpCommand string     // the command that prints the help for this one
	stderrLock  sync.Mutex // guards Stderr, because scripts log from another goroutine
}

// newParser makes a parser that fills line. It calls answered when it has printed the help or the version.
func newParser(line *commandLine, env Env, answered func()) *kong.Kong {
	return kong.Must(line,
		kong.Name("weft"),
		kong.Description(description),
		kong.Vars{"version": version()},
		longHelp,
		kong.Writers(env.Stdout, env.Stderr),
		kong.Exit(func(int) { answered() }),
		kong.Help(printHelp),
		verbatimStrings,
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
}

// Run carries out a command line, given without the program's name, and returns the exit status.
func Run(args []string, env Env) int {
	var line commandLine
	answered := false
	command, err := newParser(&line, env, func() { answered = true }).Parse(asFlags(args))
	if answered {
		return exitOK
	}
	c := &invocation{Env: env, libraries: graph.UserLibraries(line.Library...), helpCommand: "weft --help"}
	if refusal, ok := errors.AsType[*kong.ParseError](err); ok {
		command = refusal.Context
	}
	if command != nil && command.Selected() != nil && slices.Contains(args, command.Selected().Name) {
		c.helpCommand = "weft " + command.Selected().Name + " --help"
	}
	if err != nil {
		return c.fail(usageError(reworded.Replace(err.Error())))
	}
	if line.Adapter != "" {
		// Every engine process inherits the variable, and refuses a value that names no adapter.
		if err := os.Setenv(gpu.AdapterVariable, line.Adapter); err != nil {
			return c.fail(err)
		}
	}
	if err := command.Run(c); err != nil {
		return c.fail(err)
	}
	return exitOK
}

// startEngine starts an engine process, and has it open the GPU meanwhile.
func (c *invocation) startEngine() (*host.Process, error) {
	return export.StartEngine(c.engineOptions())
}

// engineOptions are those of an engine process whose scripts print to standard error.
func (c *invocation) engineOptions() host.Options {
	return host.Options{Log: func(node graph.NodeID, line string) { c.say("%s: %s", node, line) }}
}

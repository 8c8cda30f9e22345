// Package cli is Weft's command line.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
)

// The exit statuses.
const (
	exitOK    = 0
	exitFault = 1 // in the input or the run
	exitUsage = 2
)

// Env is what the commands need from the program around them.
type Env struct {
	Stdout, Stderr io.Writer
	// Edit opens the editor's window on a project.
	Edit func(*project.Project) error
}

type commandLine struct {
	Library []string         `placeholder:"DIR" sep:"none" help:"Add every effect folder below DIR. May be repeated."`
	Version kong.VersionFlag `help:"Print the version."`

	Edit    editCommand    `cmd:"" default:"withargs" help:"Open the editor; with no file, on an example. This is the default command."`
	Render  renderCommand  `cmd:"" help:"Render a picture, a sequence or a video, without a window."`
	Check   checkCommand   `cmd:"" help:"Validate effects, libraries, programs and projects, shaders included."`
	Convert convertCommand `cmd:"" help:"Turn a .dsl program into a .weft project, or back."`
	List    listCommand    `cmd:"" help:"List the effects."`
	Plan    planCommand    `cmd:"" help:"Print the passes and textures that will run."`
	Bench   benchCommand   `cmd:"" help:"Time the frames of a file."`
	New     newCommand     `cmd:"" help:"Start an effect from a template, or as a copy of another."`
	Pack    packCommand    `cmd:"" help:"Zip an effect in the Portable format, for sharing."`
	Doctor  doctorCommand  `cmd:"" help:"Report the graphics adapter and where effects come from."`

	Completion completionCommand `cmd:"" help:"Print the script that completes these commands in a shell."`
}

// context is what a running command is given.
type context struct {
	Env
	libraries []string
	stderr    sync.Mutex // scripts log from another goroutine
}

// usageError is a mistake in the command line that only the command itself can see.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// newParser makes a parser that fills line. It calls answered when it has printed the help or the version.
func newParser(line *commandLine, env Env, answered func()) *kong.Kong {
	return kong.Must(line,
		kong.Name("weft"),
		kong.Description("Weft wires effects into live pictures. FILE is a .weft project, a .dsl program, or a PNG that Weft rendered."),
		kong.Vars{"version": version()},
		kong.Writers(env.Stdout, env.Stderr),
		kong.Exit(func(int) { answered() }),
		kong.Help(printHelp),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
}

// Run carries out a command line, given without the program's name, and returns the exit status.
func Run(args []string, env Env) int {
	var line commandLine
	answered := false
	command, err := newParser(&line, env, func() { answered = true }).Parse(args)
	if answered {
		return exitOK
	}
	c := &context{Env: env, libraries: line.Library}
	if err != nil {
		return c.fail(usageError(err.Error()))
	}
	if err := command.Run(c); err != nil {
		return c.fail(err)
	}
	return exitOK
}

// fail says what went wrong and returns the exit status for it.
func (c *context) fail(err error) int {
	var faults diag.List
	var crash *host.Crash
	var usage usageError
	switch {
	case errors.Is(err, errReported):
	case errors.As(err, &usage):
		c.say("weft: %v; see weft --help", usage)
		return exitUsage
	case errors.As(err, &faults):
		c.report(faults)
	case errors.As(err, &crash) && crash.Activity.Span.File != "":
		c.report(diag.List{crash.Diagnostic()})
	default:
		c.say("weft: error: %v", err)
	}
	return exitFault
}

func (c *context) say(format string, args ...any) {
	c.stderr.Lock()
	defer c.stderr.Unlock()
	fmt.Fprintf(c.Stderr, format+"\n", args...)
}

// report prints findings. Several nodes of one faulty effect make one line.
func (c *context) report(findings diag.List) {
	for _, d := range distinct(findings) {
		c.say("%s", oneLine(d))
	}
}

func oneLine(d diag.Diagnostic) string {
	if d.Span.File == "" {
		d.Span = diag.Span{File: "weft"}
	}
	return d.String()
}

func distinct(findings diag.List) diag.List {
	kept, seen := diag.List{}, map[string]bool{}
	for _, d := range findings {
		if line := d.String(); !seen[line] {
			seen[line], kept = true, append(kept, d)
		}
	}
	return kept
}

func (c *context) printJSON(v any) error {
	encoder := json.NewEncoder(c.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// startEngine starts an engine process whose scripts print to standard error.
func (c *context) startEngine() (*host.Process, error) {
	return host.Start(host.Options{Log: func(node graph.NodeID, line string) { c.say("%s: %s", node, line) }})
}

type editCommand struct {
	File string `arg:"" optional:"" help:"The project or program to open."`
}

func (e *editCommand) Run(c *context, parsed *kong.Context) error {
	if e.File != "" && project.Ext(e.File) == "" {
		var names []string
		for _, command := range parsed.Model.Children {
			names = append(names, command.Name)
		}
		if hint := diag.Closest(e.File, names); hint != "" {
			return usageError(fmt.Sprintf("there is no command %q (%s)", e.File, hint))
		}
	}
	p, err := project.Open(e.File, c.libraries)
	if err != nil {
		return err
	}
	return c.Edit(p)
}

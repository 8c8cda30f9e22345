package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
)

// usageError is a mistake in the command line. It gives the exit status exitUsage.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported is returned by a command that has failed and has already printed the reason.
var errReported = errors.New("reported")

// fail says what went wrong and returns the exit status for it.
func (c *invocation) fail(err error) int {
	var faults diag.List
	var crash *host.Crash
	var usage usageError
	switch {
	case errors.Is(err, errReported):
	case errors.As(err, &usage):
		c.say("weft: %v (see %s)", usage, c.helpCommand)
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

// say prints one line on standard error. Any goroutine may call it.
func (c *invocation) say(format string, args ...any) {
	c.stderrLock.Lock()
	defer c.stderrLock.Unlock()
	fmt.Fprintf(c.Stderr, format+"\n", args...)
}

// report prints findings. A fault that several nodes of one effect share is printed once.
func (c *invocation) report(findings diag.List) {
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
	kept := diag.List{}
	seen := map[string]bool{}
	for _, d := range findings {
		if line := d.String(); !seen[line] {
			seen[line] = true
			kept = append(kept, d)
		}
	}
	return kept
}

func (c *invocation) printJSON(v any) error {
	encoder := json.NewEncoder(c.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// withExcerpt formats a finding, followed by the line of source that it refers to and a caret under the column.
func withExcerpt(d diag.Diagnostic) string {
	text := oneLine(d)
	if d.Excerpt.Text != "" {
		text += fmt.Sprintf("\n%7d | %s", d.Span.Line, d.Excerpt.Text)
	}
	if caret := d.Excerpt.Caret(); caret != "" {
		text += fmt.Sprintf("\n%7s | %s", "", caret)
	}
	return text
}

// suggest returns a hint that names the choice that is closest to word. If none is close, it lists the first few.
func suggest(word string, choices []string, what string) string {
	if hint := diag.Closest(word, choices); hint != "" || len(choices) == 0 {
		return hint
	}
	const most = 12
	if len(choices) > most {
		choices = append(choices[:most:most], "...")
	}
	return "the " + what + " are " + strings.Join(choices, ", ")
}

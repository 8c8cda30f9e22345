package host

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
)

// Crash is the death of an engine process.
type Crash struct {
	// Activity is what it was doing for an effect, or zero. That of an asyncInit has its definition's Span, and no Node.
	Activity engine.Activity
	Reason   string
	// Killed is set when it ended with no word of why, as when another process kills it.
	// The Activity may then be innocent.
	Killed bool
}

// Diagnostic describes the crash, at the effect to blame if there is one.
func (c *Crash) Diagnostic() diag.Diagnostic {
	while := ""
	if c.Activity.What != "" {
		while = " while " + c.Activity.What
	}
	d := diag.Errorf(c.Activity.Span, "engine-crash", "the engine stopped%s: %s", while, c.Reason)
	d.Node = string(c.Activity.Node)
	return d
}

func (c *Crash) Error() string { return c.Diagnostic().Message }

// monitor reads a child's standard error, to know what it is doing and why it ends.
// Nothing that it reads reaches the user but script output and the reason for a crash.
type monitor struct {
	cmd   *exec.Cmd
	opts  Options
	ended chan struct{}

	mu      sync.Mutex
	lanes   map[lane]work // those that are busy
	reason  string
	culprit *engine.Activity // one that passed a limit
	exit    error
}

// work is an activity under way.
type work struct {
	activity engine.Activity
	watchdog *time.Timer
}

func newMonitor(cmd *exec.Cmd, opts Options) *monitor {
	return &monitor{cmd: cmd, opts: opts, ended: make(chan struct{}), lanes: map[lane]work{}}
}

// watch returns when the child has ended.
func (m *monitor) watch(stderr io.Reader) {
	defer close(m.ended)
	previous := ""
	for lines := bufio.NewReader(stderr); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			break
		}
		if _, text, ok := strings.Cut(line, noticePrefix); ok {
			m.take(text)
		} else {
			line = strings.TrimSpace(line)
			m.explain(lastWords(previous, line))
			previous = line
		}
	}
	m.exit = m.cmd.Wait()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, w := range m.lanes {
		w.watchdog.Stop()
	}
}

// lastWords returns the reason for dying that a line of output gives, or "".
func lastWords(previous, line string) string {
	for _, prefix := range []string{"panic: ", "fatal error: "} {
		if reason, ok := strings.CutPrefix(line, prefix); ok {
			return reason
		}
	}
	switch {
	case strings.Contains(previous, "panicked at"): // the WebGPU library, which is written in Rust
		return fmt.Sprintf("the WebGPU library gave up (%s)", line)
	case strings.HasPrefix(line, "SIG"):
		return line
	}
	return ""
}

func (m *monitor) take(text string) {
	var n notice
	if json.Unmarshal([]byte(text), &n) != nil {
		return
	}
	if n.Doing == nil {
		if m.opts.Log != nil {
			m.opts.Log(n.Node, n.Log)
		}
		return
	}
	if n.Fatal != "" {
		m.condemn(n.Doing, n.Fatal)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if w, busy := m.lanes[n.Lane]; busy {
		w.watchdog.Stop()
		delete(m.lanes, n.Lane)
	}
	if n.Doing.What != "" {
		limit := time.Duration(min(n.Doing.Allowance, 1<<20)) * m.opts.Patience
		m.lanes[n.Lane] = work{*n.Doing, time.AfterFunc(limit, func() {
			m.condemn(n.Doing, fmt.Sprintf("it did not finish within the limit of %g s", limit.Seconds()))
		})}
	}
}

// condemn ends the child for an activity that has passed a limit.
func (m *monitor) condemn(a *engine.Activity, reason string) {
	m.mu.Lock()
	if m.reason == "" {
		m.culprit, m.reason = a, reason
	}
	m.mu.Unlock()
	m.kill()
}

// explain records why the child ended, unless that is known.
func (m *monitor) explain(reason string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reason = cmp.Or(m.reason, reason)
}

func (m *monitor) kill() {
	_ = m.cmd.Process.Kill() // it fails only if the child has already ended
}

// crash describes a child that has ended.
func (m *monitor) crash() *Crash {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := &Crash{Reason: m.reason, Killed: m.reason == ""}
	if c.Killed {
		c.Reason = cmp.Or(m.exit, errors.New("it exited")).Error()
	}
	c.Activity = m.blame()
	return c
}

// blame returns the activity that most likely ended the child, or zero.
func (m *monitor) blame() engine.Activity {
	if m.culprit != nil {
		return *m.culprit
	}
	// Of the ways to die, these are a script's; so an asyncInit goes before a shader that ran beside it.
	scripted := strings.Contains(m.reason, "stack overflow") || strings.Contains(m.reason, "out of memory")
	var blamed engine.Activity
	for _, on := range slices.Sorted(maps.Keys(m.lanes)) {
		a := m.lanes[on].activity
		if scripted && (on.paints() || a.IsScript()) {
			return a
		}
		if !on.paints() {
			blamed = cmp.Or(blamed, a)
		}
	}
	return blamed
}

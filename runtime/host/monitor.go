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
	// Activity is what the engine was doing for an effect, or zero.
	// The activity of an asyncInit has the Span of its definition, and no Node.
	Activity engine.Activity
	Reason   string
	// Killed is set when the engine gave no reason for ending, as when another process kills it.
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
	busy    map[worker]work
	reason  string           // why the child ended; "" if that is not known
	culprit *engine.Activity // the activity that passed a limit, if one did
	exit    error
}

// work is an activity that is under way, with the timer that ends the child if it takes too long.
type work struct {
	activity engine.Activity
	watchdog *time.Timer
}

func newMonitor(cmd *exec.Cmd, opts Options) *monitor {
	return &monitor{cmd: cmd, opts: opts, ended: make(chan struct{}), busy: map[worker]work{}}
}

// watch reads the child's standard error until the child has ended.
func (m *monitor) watch(stderr io.Reader) {
	defer close(m.ended)
	previous := ""
	lines := bufio.NewReader(stderr)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			break
		}
		if _, text, ok := strings.Cut(line, noticePrefix); ok {
			m.handleNotice(text)
		} else {
			line = strings.TrimSpace(line)
			m.setReason(crashReason(previous, line))
			previous = line
		}
	}
	m.exit = m.cmd.Wait()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, w := range m.busy {
		w.watchdog.Stop()
	}
}

// crashReason returns the reason for a crash that a line of the child's output gives, or "".
func crashReason(previous, line string) string {
	for _, prefix := range []string{"panic: ", "fatal error: "} {
		if reason, ok := strings.CutPrefix(line, prefix); ok {
			return reason
		}
	}
	switch {
	case strings.Contains(previous, "panicked at"):
		// This is how a panic in Rust begins, and the only Rust in the engine is the WebGPU library.
		return fmt.Sprintf("the WebGPU library gave up (%s)", line)
	case strings.HasPrefix(line, "SIG"):
		return line
	}
	return ""
}

func (m *monitor) handleNotice(text string) {
	var n notice
	if json.Unmarshal([]byte(text), &n) != nil {
		return
	}
	if n.Activity == nil {
		if m.opts.Log != nil {
			m.opts.Log(n.Node, n.Log)
		}
		return
	}
	if n.Fatal != "" {
		m.terminate(n.Activity, n.Fatal)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if w, busy := m.busy[n.Worker]; busy {
		w.watchdog.Stop()
		delete(m.busy, n.Worker)
	}
	if n.Activity.What != "" {
		limit := time.Duration(min(n.Activity.TimeFactor, 1<<20)) * m.opts.ScriptTimeout
		m.busy[n.Worker] = work{*n.Activity, time.AfterFunc(limit, func() {
			m.terminate(n.Activity, fmt.Sprintf("it did not finish within the limit of %g s", limit.Seconds()))
		})}
	}
}

// terminate ends the child for an activity that has passed a limit.
func (m *monitor) terminate(a *engine.Activity, reason string) {
	m.mu.Lock()
	if m.reason == "" {
		m.culprit = a
		m.reason = reason
	}
	m.mu.Unlock()
	m.kill()
}

// setReason records why the child ended, unless a reason is already known.
func (m *monitor) setReason(reason string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reason = cmp.Or(m.reason, reason)
}

func (m *monitor) kill() {
	_ = m.cmd.Process.Kill() // This fails only if the child has already ended.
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
	// Only a script ends the child in these two ways, so any script is blamed before a shader that ran beside it.
	scripted := strings.Contains(m.reason, "stack overflow") || strings.Contains(m.reason, "out of memory")
	var blamed engine.Activity
	for _, w := range slices.Sorted(maps.Keys(m.busy)) {
		a := m.busy[w].activity
		if scripted && (w.isAsyncInit() || a.IsScript()) {
			return a
		}
		if !w.isAsyncInit() {
			blamed = cmp.Or(blamed, a)
		}
	}
	return blamed
}

package host

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
)

// patienceFactor is how much longer than a script any other activity may take.
const patienceFactor = 8

// Crash is the death of an engine process.
type Crash struct {
	// Activity is what it was doing for an effect, or zero if no one effect was at work.
	Activity engine.Activity
	Reason   string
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

	mu       sync.Mutex
	activity engine.Activity
	watchdog *time.Timer
	reason   string
}

func newMonitor(cmd *exec.Cmd, opts Options) *monitor {
	opts.Patience = cmp.Or(opts.Patience, DefaultPatience)
	m := &monitor{cmd: cmd, opts: opts, ended: make(chan struct{})}
	m.watchdog = time.AfterFunc(time.Hour, func() { m.kill("it did not finish in time") })
	m.watchdog.Stop()
	return m
}

// watch returns when the child has ended.
func (m *monitor) watch(stderr io.Reader) {
	defer close(m.ended)
	defer m.watchdog.Stop()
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
	if err := m.cmd.Wait(); err != nil {
		m.explain(err.Error())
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
	m.mu.Lock()
	defer m.mu.Unlock()
	switch m.activity = *n.Doing; {
	case m.activity.What == "":
		m.watchdog.Stop()
	case m.activity.Script:
		m.watchdog.Reset(m.opts.Patience)
	default:
		m.watchdog.Reset(patienceFactor * m.opts.Patience)
	}
}

// explain records why the child ended, unless that is known.
func (m *monitor) explain(reason string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reason = cmp.Or(m.reason, reason)
}

func (m *monitor) kill(reason string) {
	m.explain(reason)
	_ = m.cmd.Process.Kill() // it fails only if the child has already ended
}

// crash describes a child that has ended.
func (m *monitor) crash() *Crash {
	m.mu.Lock()
	defer m.mu.Unlock()
	return &Crash{Activity: m.activity, Reason: cmp.Or(m.reason, "it exited")}
}

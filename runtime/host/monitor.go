package host

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
)

// Crash is the death of an engine process.
type Crash struct {
	// Activity is what it was doing for an effect, or zero.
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
	lanes   [2]lane // the drawing goroutine's and the background's
	reason  string
	culprit *engine.Activity // one that overran
	exit    error
}

// lane is one goroutine of the child that announces its work.
type lane struct {
	activity engine.Activity
	watchdog *time.Timer
}

func newMonitor(cmd *exec.Cmd, opts Options) *monitor {
	opts.Patience = cmp.Or(opts.Patience, DefaultPatience)
	return &monitor{cmd: cmd, opts: opts, ended: make(chan struct{})}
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
	for _, l := range m.lanes {
		l.disarm()
	}
}

func (l lane) disarm() {
	if l.watchdog != nil {
		l.watchdog.Stop()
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
	l := &m.lanes[0]
	if n.Doing.Background {
		l = &m.lanes[1]
	}
	l.disarm()
	if l.activity = *n.Doing; l.activity.What != "" {
		limit := time.Duration(min(l.activity.Allowance, 1<<20)) * m.opts.Patience
		l.watchdog = time.AfterFunc(limit, func() { m.overrun(n.Doing, limit) })
	}
}

func (m *monitor) overrun(a *engine.Activity, limit time.Duration) {
	m.explain(fmt.Sprintf("it did not finish within the limit of %g s", limit.Seconds()))
	m.mu.Lock()
	m.culprit = a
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
	for _, a := range []*engine.Activity{m.culprit, &m.lanes[0].activity, &m.lanes[1].activity} {
		if a != nil && a.What != "" {
			c.Activity = *a
			break
		}
	}
	return c
}

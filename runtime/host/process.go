// Package host runs the engine in a child process and watches over it.
//
// The WebGPU library aborts on several ordinary mistakes, and some scripts kill or hang their
// interpreter. So the program starts itself again as the engine, and only that process evaluates
// JavaScript or touches the GPU. When it dies, the call fails with a *Crash that names the effect at work.
package host

import (
	"cmp"
	"errors"
	"fmt"
	"net/rpc"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/pipesize"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// Options adjust a Process.
type Options struct {
	// Log receives what scripts print, on a goroutine of the Process. It may be nil.
	Log func(node graph.NodeID, line string)
	// ScriptTimeout is how long one script may run before the engine is taken to have hung; 0 is
	// DefaultScriptTimeout. Other work gets a multiple of it: see engine.Activity.
	ScriptTimeout time.Duration
}

// DefaultScriptTimeout is longer than the limit at which the interpreter stops a script by itself.
const DefaultScriptTimeout = 5 * time.Second

// PatienceVariable is the environment variable that replaces DefaultScriptTimeout with a duration such as "30s".
const PatienceVariable = "WEFT_PATIENCE"

func (o Options) patience() (time.Duration, error) {
	text := os.Getenv(PatienceVariable)
	if o.ScriptTimeout != 0 || text == "" {
		return cmp.Or(o.ScriptTimeout, DefaultScriptTimeout), nil
	}
	patience, err := time.ParseDuration(text)
	if err != nil || patience <= 0 || patience > time.Hour {
		return 0, fmt.Errorf("%s is %q, and must be a time of up to an hour, such as 30s", PatienceVariable, text)
	}
	return patience, nil
}

// Process is a running engine. Its methods may be called from any goroutine.
// After a *Crash it is dead, and the caller starts another.
type Process struct {
	cmd     *exec.Cmd
	client  *rpc.Client
	monitor *monitor
	area    atomic.Pointer[pictureArea] // nil until it is needed, and while a call is using it
}

// Start starts an engine process, and does not wait for it. The GPU is opened by the first call that needs it.
func Start(opts Options) (*Process, error) {
	patience, err := opts.patience()
	if err != nil {
		return nil, err
	}
	opts.ScriptTimeout = patience
	self, err := executable()
	if err != nil {
		return nil, fmt.Errorf("cannot start the engine: %w", err)
	}
	cmd := exec.Command(self, "(engine)")
	cmd.Args[0] = os.Args[0]
	cmd.Env = append(os.Environ(), childVariable+"=1")
	requests, inErr := cmd.StdinPipe()
	notices, errErr := cmd.StderrPipe()
	replies, out, outErr := os.Pipe()
	if err := errors.Join(inErr, errErr, outErr); err != nil {
		return nil, fmt.Errorf("cannot start the engine: %w", err)
	}
	defer out.Close()
	pipesize.Enlarge(replies)
	cmd.Stdout = out
	if err := cmd.Start(); err != nil {
		replies.Close()
		return nil, fmt.Errorf("cannot start the engine: %w", err)
	}
	p := &Process{cmd: cmd, client: rpc.NewClient(pipes{replies, requests}), monitor: newMonitor(cmd, opts)}
	go func() {
		p.monitor.watch(notices)
		replies.Close()
	}()
	return p, nil
}

// call calls a method of the child's Service. It turns a failure of the connection into a *Crash.
func call[Args, Result any](p *Process, method string, args Args) (Result, error) {
	var result Result
	err := p.client.Call(serviceName+"."+method, args, &result)
	_, refused := errors.AsType[rpc.ServerError](err)
	if err == nil || refused {
		return result, err
	}
	p.Kill()
	return result, p.monitor.crash()
}

// engineCall makes a call whose faults become its error.
func engineCall[Args any](p *Process, method string, args Args) (Reply, error) {
	reply, err := call[Args, Reply](p, method, args)
	if err == nil {
		err = reply.Faults.Err()
	}
	return reply, err
}

// Open opens the best adapter. Other calls do so when they need it; this one lets it overlap other work.
func (p *Process) Open() (Reply, error) { return engineCall(p, "Open", true) }

// OpenInBackground starts Open, and does not wait for it. If that fails, the next call returns the same error.
func (p *Process) OpenInBackground() {
	p.client.Go(serviceName+".Open", true, new(Reply), nil)
}

// Load sends a plan and makes it current: see engine.Engine.Load. No frame can be drawn while its shaders compile.
func (p *Process) Load(pl *plan.Plan) (Reply, error) { return engineCall(p, "Load", pl) }

// Reset is engine.Engine.Reset.
func (p *Process) Reset() (Reply, error) { return engineCall(p, "Reset", true) }

// ReleaseWindows is engine.Engine.ReleaseWindows.
func (p *Process) ReleaseWindows(keep []gpu.Window) error {
	_, err := engineCall(p, "ReleaseWindows", keep)
	return err
}

// Close ends the process in good order, and returns the faults of onDestroy hooks.
func (p *Process) Close() error {
	defer p.Kill()
	_, err := engineCall(p, "Close", true)
	return err
}

// PID returns the system's number for the process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

func (p *Process) ended() bool {
	select {
	case <-p.monitor.ended:
		return true
	default:
		return false
	}
}

// Kill ends the process at once, failing any call in progress. It does nothing to one that has ended.
func (p *Process) Kill() {
	p.monitor.kill()
	<-p.monitor.ended
	p.client.Close()
	p.area.Swap(nil).release()
}

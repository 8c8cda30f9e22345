package script

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/weft/weft/internal/diag"
)

// Limits on a script.
const (
	maxCallDepth = 1000
	maxLogLine   = 4096
)

// Limits on one call into a script. Tests lower them.
var (
	callTime  = 3 * time.Second
	paintTime = 5 * time.Minute
	maxGrowth = uint64(1 << 30) // The growth of the heap, in bytes.
)

// sandbox is one JavaScript runtime. It offers the language and a console, and nothing that reaches
// files, processes or the network. It is not safe for concurrent use.
type sandbox struct {
	*goja.Runtime
	module  *module
	watch   watchdog
	stopped atomic.Bool // It tells a compiled loop that the runtime has been interrupted.
}

func newSandbox(m *module, log func(line string)) *sandbox {
	s := &sandbox{Runtime: goja.New(), module: m}
	s.watch.interrupt = s.stop
	s.SetMaxCallStackSize(maxCallDepth)
	s.SetParserOptions(parser.WithDisableSourceMaps)     // Otherwise eval reads any file that a comment names.
	s.SetRandSource(rand.New(rand.NewPCG(1, 1)).Float64) // A fixed seed makes every render the same.
	console := s.NewObject()
	for _, name := range []string{"log", "info", "debug", "warn", "error", "trace"} {
		set(console, name, func(call goja.FunctionCall) goja.Value {
			if log != nil {
				log(s.format(call.Arguments))
			}
			return goja.Undefined()
		})
	}
	set(s.GlobalObject(), "console", console)
	return s
}

// set assigns a property, and throws in the script if that is refused.
func set(object *goja.Object, name string, value any) {
	if err := object.Set(name, value); err != nil {
		panic(err)
	}
}

// format returns the line for the arguments of console.log. Data is shown as JSON, and anything else
// as JavaScript prints it.
func (s *sandbox) format(args []goja.Value) string {
	words := make([]string, len(args))
	for i, arg := range args {
		if object, ok := arg.(*goja.Object); ok && (object.ClassName() == "Object" || object.ClassName() == "Array") {
			if data, err := object.MarshalJSON(); err == nil {
				words[i] = string(data)
				continue
			}
		}
		words[i] = arg.String()
	}
	return fmt.Sprintf("%.*s", maxLogLine, strings.Join(words, " "))
}

// guard holds the script to the limits on time and memory until release.
func (s *sandbox) guard(limit time.Duration) { s.watch.start(limit) }

// release ends a guard, and lets a script that was stopped run again.
func (s *sandbox) release() {
	s.watch.stop()
	s.stopped.Store(false)
	s.ClearInterrupt()
}

// stop ends the running script. It may be called from any goroutine.
func (s *sandbox) stop(reason string) {
	s.Interrupt(reason)
	s.stopped.Store(true)
}

// run calls do, which may use the runtime freely, while the sandbox is guarded. Whatever goes wrong
// in it comes back as a finding in the author's file. what names the code being run.
func (s *sandbox) run(what string, do func() error) diag.List {
	err := s.try(do)
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		return list
	}
	if stop, ok := errors.AsType[*goja.InterruptedError](err); ok {
		at := s.module.innermost(stop.Stack())
		return diag.List{diag.Errorf(at, codeStopped, "%s %v", what, stop.Value())}
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		at := s.module.innermost(overflow.Stack())
		return diag.List{diag.Errorf(at, "limit", "%s nests calls deeper than the limit of %d", what, maxCallDepth)}
	}
	at := s.module.defaultSpan
	text := err.Error
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		at = s.module.innermost(thrown.Stack())
		text = thrown.Value().String
	}
	message := "something that cannot be shown"
	_ = s.try(func() error { // Turning a value into text runs the script's code again, which may throw.
		message = text()
		return nil
	})
	return diag.List{diag.Errorf(at, "exception", "%s threw %.*s", what, maxLogLine, message)}
}

// codeStopped marks a finding that depends on the machine's speed or load.
const codeStopped = "script-stopped"

// try calls do as a function of the script, so that goja unwinds whatever is thrown in it and then
// runs the promise jobs that it queued.
func (s *sandbox) try(do func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // Scripts can reach bugs in goja.
			err = fmt.Errorf("an internal error: %v", fault)
		}
	}()
	call, _ := goja.AssertFunction(s.ToValue(func(goja.FunctionCall) goja.Value {
		err = do()
		return nil
	}))
	if _, thrown := call(nil); thrown != nil {
		return thrown
	}
	return err
}

// instantiate runs the bundle and returns its default export, making an instance of a class.
func (s *sandbox) instantiate(program *goja.Program) (*goja.Object, error) {
	if _, err := s.RunProgram(program); err != nil {
		return nil, err
	}
	var export goja.Value
	if exports, ok := s.Get(exportsName).(*goja.Object); ok {
		export = exports.Get("default")
	}
	if construct, ok := goja.AssertConstructor(export); ok {
		return construct(nil)
	}
	if effect, ok := export.(*goja.Object); ok && effect.ClassName() == "Object" {
		return effect, nil
	}
	missing := diag.Errorf(s.module.defaultSpan, "no-effect", "the file does not export an effect")
	return nil, diag.List{missing.WithHint("write: export default new Effect({ ... })")}
}

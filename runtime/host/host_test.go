package host

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
)

func TestMain(m *testing.M) {
	ServeIfChild()
	os.Exit(enginetest.Main(m))
}

// unstoppable is JavaScript that the interpreter cannot interrupt.
const unstoppable = "Array(2 ** 32 - 1).indexOf(1)"

const patience = 2 * time.Second

const hooked = `
-- stuck.js --
globals: { hang: { type: "boolean", default: false }, fail: { type: "boolean", default: false } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
onInit() { console.log("hello\nthere") },
onUpdate({ uniforms }) { if (uniforms.fail) null.x; if (uniforms.hang) ` + unstoppable + ` },
-- stuck/main.wgsl --
return vec4f(1.0);
`

// running returns a process with a program loaded.
func running(t testing.TB, opts Options, chains string) (*Process, Run) {
	t.Helper()
	cat := enginetest.Catalog(t, enginetest.Library(t, hooked))
	doc := enginetest.Import(t, cat, "search user\n"+chains, 4, 4)
	compiled, findings := new(plan.Planner).Compile(doc, cat, plan.Options{})
	if findings != nil {
		t.Fatal(findings)
	}
	p, err := Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Kill)
	if _, err := p.Load(compiled); err != nil {
		t.Fatal(err)
	}
	return p, firstFrame(compiled)
}

// firstFrame asks for frame 0 of a plan's output.
func firstFrame(p *plan.Plan) Run {
	output := view.View{Watchpoint: p.MainOutput().Picture, Size: image.Pt(4, 4)}
	return Run{Frame: engine.Frame{Clock: plan.Clock{FPS: 60}, Views: []view.View{output}}}
}

func TestDrawsInAnotherProcess(t *testing.T) {
	p, run := running(t, Options{}, "counter().write(o0)")
	run.Clock.Frame = 99
	run.WarmUpFrames = 99
	reply, err := p.Draw(run)
	if err != nil {
		t.Fatal(err)
	}
	red := reply.Pictures[0].Pix[0]
	if red != 100 || reply.Adapter.Name == "" || p.cmd.Process.Pid == os.Getpid() {
		t.Errorf("frame 99 counted %d on adapter %q", red, reply.Adapter)
	}
	if err := p.Close(); err != nil {
		t.Error(err)
	}
}

func TestAPressCountsOnceInAStepOfSeveralFrames(t *testing.T) {
	p, _ := running(t, Options{}, "counter().write(o0)")
	cat := enginetest.Catalog(t)
	// The address is not valid, so nothing is opened.
	doc := enginetest.Import(t, cat, "search synth\nstream(address: \"nowhere\").write(o0)", 4, 4)
	compiled, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	if _, err := p.Load(compiled); err != nil {
		t.Fatal(err)
	}
	press, _ := compiled.Set(doc.Nodes["stream1"], "power")
	press.Value = effects.Bool(true)
	run := firstFrame(compiled)
	run.Clock.Frame = 2
	run.WarmUpFrames = 2
	run.Changes = []plan.Change{press}
	reply, err := p.Draw(run)
	if err != nil || reply.SwitchedOn["stream1"] == "" {
		t.Errorf("the switches that are on are %v (%v)", reply.SwitchedOn, err)
	}
}

func TestFaultsAndLogsCrossOver(t *testing.T) {
	logged := make(chan string, 1)
	log := func(node graph.NodeID, line string) { logged <- string(node) + ": " + line }
	p, run := running(t, Options{Log: log}, "stuck(fail: true).write(o0)")
	if line := <-logged; line != "stuck1: hello\nthere" {
		t.Errorf("logged %q", line)
	}
	_, err := p.Draw(run)
	if faults, ok := errors.AsType[diag.List](err); !ok || faults[0].Node != "stuck1" || faults[0].Span.Line != 5 {
		t.Errorf("got %v, want a fault on line 5 for stuck1", err)
	}
}

func TestHungScriptIsKilledAndNamed(t *testing.T) {
	p, run := running(t, Options{ScriptTimeout: patience}, "stuck(hang: true).write(o0)")
	_, err := p.Draw(run)
	var crash *Crash
	if !errors.As(err, &crash) {
		t.Fatalf("got %v, want a crash", err)
	}
	d := crash.Diagnostic()
	const want = "the engine stopped while running onUpdate of user.stuck: it did not finish within the limit of 2 s"
	if d.Message != want || d.Node != "stuck1" || filepath.Base(d.Span.File) != "definition.js" {
		t.Errorf("got %q on %q, want %q", d, d.Node, want)
	}
}

func TestKilledEngineBlamesNoEffect(t *testing.T) {
	p, run := running(t, Options{}, "stuck().write(o0)")
	if err := p.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		_, err := p.Draw(run)
		crash, crashed := errors.AsType[*Crash](err)
		if !crashed || crash.Activity != (engine.Activity{}) || !strings.Contains(crash.Reason, "killed") {
			t.Errorf("got %v, want a crash with nothing to blame", err)
		}
	}
}

func TestEngineEndsWhenItsParentsPipeCloses(t *testing.T) {
	p, run := running(t, Options{ScriptTimeout: time.Hour}, "stuck(hang: true).write(o0)")
	p.client.Go(serviceName+".Draw", run, new(Reply), nil)
	p.client.Close() // This is all that the child sees when its parent dies.
	select {
	case <-p.monitor.ended:
	case <-time.After(time.Minute):
		t.Error("the engine outlived its parent")
	}
}

func TestDefinitionThatHangsIsSetAsideAlone(t *testing.T) {
	dir := enginetest.Library(t, "\n-- frozen.js --\ndescription: String("+unstoppable+"),\n")
	evaluator := Evaluator{Options: Options{ScriptTimeout: patience}}
	defer evaluator.Close()
	lib, err := library.Open(library.Locations(dir), evaluator.Evaluate)
	if err != nil {
		t.Fatal(err)
	}
	findings := lib.Findings()
	file := filepath.Join(dir, "frozen", "definition.js")
	if len(findings) != 1 || findings[0].Span.File != file || !strings.Contains(findings[0].Message, "did not finish") {
		t.Errorf("got %q, want one finding on the frozen effect", findings)
	}
	for _, id := range []effects.ID{"user.fill", "user.swap", "filter.levels"} {
		if _, ok := lib.Catalog().Lookup(id); !ok {
			t.Errorf("%s did not load", id)
		}
	}
}

func TestCrashReason(t *testing.T) {
	for _, tt := range [][3]string{
		{"", "fatal error: out of memory", "out of memory"},
		{
			"thread '<unnamed>' panicked at src/lib.rs:598:5:",
			"Error in wgpuQueueSubmit",
			"the WebGPU library gave up (Error in wgpuQueueSubmit)",
		},
		{"", "SIGSEGV: segmentation violation", "SIGSEGV: segmentation violation"},
		{"", "error: XDG_RUNTIME_DIR is invalid or not set in the environment.", ""},
	} {
		if got := crashReason(tt[0], tt[1]); got != tt[2] {
			t.Errorf("%q gives %q, want %q", tt[1], got, tt[2])
		}
	}
}

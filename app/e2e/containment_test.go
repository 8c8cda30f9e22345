//go:build linux

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/player"
)

const render = "render a.dsl --library fx --size 4x4 -o out.png"

// fatalScript is JavaScript that would hang or crash a process. reason is a part of the error that Weft must give.
type fatalScript struct {
	name, code, reason string
	spins              bool // It keeps a processor busy until it is stopped.
}

// The large allocations in these scripts are never written to, or are noticed long before they are filled.
var fatalScripts = []fatalScript{
	{"endless loop", `try { while (true) {} } finally { while (true) {} }`, "the limit of", true},
	{
		"endless promises", `const again = () => Promise.resolve().then(() => { again() }); again()`,
		"the limit of", true,
	},
	{"backtracking regexp", `/^(a+)+(?=b)$/.test("a".repeat(60))`, "did not finish within the limit", true},
	{"endless built-in", `Array(2 ** 32 - 1).indexOf(1)`, "did not finish within the limit", true},
	{"recursion", `const down = () => [0].map(down); down()`, "deeper than the limit of 1000", false},
	{"recursion in a built-in", `const a = []; a[0] = a; a.flat(Infinity)`, "stack overflow", false},
	{"huge buffer", `globalThis.kept = new ArrayBuffer(2 ** 33)`, "memory", false},
	{"huge string", `globalThis.kept = "x".repeat(2 ** 33)`, "memory", false},
}

func (k fatalScript) inDefinition() string { return filter("killer", "_x: (() => { "+k.code+" })(),") }

func (k fatalScript) inHook(hook string) string { return filter("killer", hook+"() { "+k.code+" },") }

// awaitBypass waits until the node killer1 is bypassed with a problem that contains each of the parts.
// It then checks that the picture keeps moving.
func (l *liveSession) awaitBypass(parts ...string) {
	l.Helper()
	d := l.awaitColor(255, 0, 1).Problems[0]
	if d.Node != "killer1" || !containsAll(d.String(), append(parts, "killer")) {
		l.Errorf("got %q on %q, want %q on killer1", d, d.Node, parts)
	}
	l.awaitMotion()
}

func TestScriptsThatKill(t *testing.T) {
	for _, spinning := range []bool{false, true} {
		// On a busy machine, filling a stack or the memory may take longer than the usual limit on time.
		patience := ""
		if !spinning {
			patience = waitLimit.String()
		}
		t.Setenv(host.PatienceVariable, patience)
		all := parallelTests{T: t}
		for _, k := range fatalScripts {
			if k.spins != spinning {
				continue
			}
			all.run(k.name+" in a definition, rendered", func(t *testing.T) {
				w := newWorkspace(t, k.inDefinition(), "red().killer()")
				w.start(render).fails("fx/killer/definition.js", k.reason)
			})
			all.run(k.name+" in a hook, rendered", func(t *testing.T) {
				w := newWorkspace(t, k.inHook("onInit"), "red().killer()")
				w.start(render).fails("fx/killer/definition.js", "onInit", k.reason)
			})
			all.run(k.name+" in a definition, saved while playing", func(t *testing.T) {
				l := newWorkspace(t, filter("killer", ""), "red().killer()").play(small, true)
				engine := l.awaitColor(255, 51, 0).EnginePID
				l.save(k.inDefinition())
				s := l.awaitColor(255, 51, 1)
				reported := containsAll(s.Problems.Error(), []string{"fx/killer/definition.js", k.reason})
				if !reported || s.EnginePID != engine {
					t.Errorf("got %q, with the engine %d after %d", s.Problems, s.EnginePID, engine)
				}
			})
			all.run(k.name+" in a hook, played", func(t *testing.T) {
				w := newWorkspace(t, k.inHook("onUpdate"), "red().killer()")
				w.play(small, true).awaitBypass("onUpdate", k.reason)
			})
			if !spinning {
				all.group.Wait() // These run one script at a time, so that little memory is in use at once.
			}
		}
		all.group.Wait()
	}
}

// animatedFilter returns the archive of a filter whose shader reads the result of its onUpdate hook.
// A command therefore has to draw every frame of it.
func animatedFilter(name, body string) string {
	archive := strings.Replace(filter(name, "onUpdate() { "+body+"; return { beat: 1 } },"), ", 1.0);", ", beat);", 1)
	return archive + "@group(0) @binding(1) var<uniform> beat: f32;\n"
}

func TestSlowGrowthIsBlamedOnItsScript(t *testing.T) {
	archive := animatedFilter("killer", "(this.state.kept ??= []).push(new ArrayBuffer(2 ** 27))") +
		strings.ReplaceAll(animatedFilter("bystander", "Array(1000).fill(1)"), "51.0", "0.0")
	w := newWorkspace(t, archive, "red().bystander().killer()")
	w.start(render+" --frame 200").fails("user.killer", "more memory than the limit of 4 GiB")
	w.play(small, true).awaitBypass("more memory than the limit of 4 GiB")
}

func TestAsyncInitThatKills(t *testing.T) {
	t.Parallel()
	all := parallelTests{T: t}
	defer all.group.Wait()
	for _, k := range fatalScripts[5:7] {
		all.run(k.name, func(t *testing.T) {
			w := newWorkspace(t, k.inHook("asyncInit"), "red().killer()")
			w.start(render).fails("fx/killer/definition.js", "asyncInit", k.reason)
			w.play(small, true).awaitBypass("asyncInit", k.reason)
		})
	}
	all.run("one that will not stop for a new value", func(t *testing.T) {
		fields := `globals: { n: { type: "float" } }, asyncInit() { ` + fatalScripts[3].code + ` },`
		l := newWorkspace(t, filter("killer", fields), "red().killer()").play(small, true)
		l.await("half a second of frames", func(s player.Status) bool { return s.Frame > 30 })
		l.edit(graph.SetValue{Node: "killer1", Param: "n", Value: effects.Number(1)})
		l.awaitBypass("asyncInit", "did not finish within the limit")
	})
}

// shaderOf returns the archive of the effect killer, with a function body that starts on line 2.
func shaderOf(body string) string {
	return "-- killer.js --\n" + filterPass +
		"-- killer/main.wgsl --\n@group(0) @binding(0) var inputTex: texture_2d<f32>;\n" + body + "\n"
}

func TestShadersThatKill(t *testing.T) {
	nestedBrackets := strings.Repeat("(", 10000) + "at" + strings.Repeat(")", 10000)
	nestedBlocks := strings.Repeat("{", 20000) + strings.Repeat("}", 20000)
	for _, tt := range []struct{ name, archive, reason string }{
		{"endless loop", shaderOf("while (true) {} return at;"), "main.wgsl:2:73: error: this loop can never end"},
		{"nested brackets", shaderOf("return " + nestedBrackets + ";"), "limit of 512"},
		{"long sum", shaderOf("return at" + strings.Repeat("+at", 10000) + ";"), "limit of 512"},
		{"nested blocks", shaderOf(nestedBlocks + "return at;"), "limit of 127"},
		{"huge array", shaderOf("var a: array<vec4f, 100000>; return a[i32(at.x)];"), "limit of 32"},
		{"not UTF-8", shaderOf("return \xff;"), "not valid UTF-8"},
		{"NUL", shaderOf("return at;\x00"), "unexpected character"},
		{"no code", shaderOf("// @fragment"), "@fragment"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, tt.archive, "red().killer()")
			w.start(render).fails("fx/killer/wgsl/main.wgsl:", tt.reason)
			w.play(small, true).awaitBypass(tt.reason)
		})
	}
}

// slowEffect is an effect that takes time in proportion to its pixels and its rounds, and then draws a green of 51.
const slowEffect = `
-- killer.js --
globals: { rounds: { type: "int", default: 60000 } },
` + filterPass + `-- killer/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var<uniform> rounds: i32;
var x = at.x + at.y;
for (var i = 0; i < rounds; i++) { x = sin(sin(sin(x))) + 0.5; }
return vec4f(textureLoad(inputTex, vec2i(at.xy), 0).r, select(0.0, 0.2, abs(x) < 2.0), 0.0, 1.0);
`

// This variable and value make the engine use Mesa's CPU driver, on which a slow shader harms no other program.
const (
	driversVariable = "VK_LOADER_DRIVERS_SELECT"
	cpuDriver       = "*lvp*"
)

func TestShaderThatRunsTooLong(t *testing.T) {
	t.Setenv(driversVariable, cpuDriver)
	w := newWorkspace(t, slowEffect, "red().killer(rounds: 1)")
	// Planning puts the definitions in the cache. They could not be evaluated within the short time limit below.
	w.start("plan a.dsl --library fx").succeeds()
	l := w.play(image.Pt(1280, 720), false)
	engine := l.awaitColor(255, 51, 0).EnginePID

	t.Setenv(host.PatienceVariable, "200ms")
	c := w.start(render + " --size 1280x720 --set killer1.rounds=60000")
	must(t, syscall.Kill(engine, syscall.SIGKILL))
	l.Step(1)
	isNew := func(s player.Status) bool { return s.EnginePID != engine }
	frame := l.await("an engine with the short limit", isNew).Frame
	l.Step(1)
	l.await("a frame from it", func(s player.Status) bool { return s.Frame != frame })
	c.fails("fx/killer/definition.js", "drawing user.red with user.killer", "within the limit of 2.4 s")

	// The first time, the player suspects the tuned plan, and a new engine tries each pass alone.
	// The second time, it suspects the edit.
	l.Play(true)
	for _, blame := range []string{"user.killer", "with a new value for user.killer"} {
		l.edit(graph.SetValue{Node: "killer1", Param: "rounds", Value: effects.Number(60000)})
		l.awaitBypass(blame, "did not finish within the limit")
		l.edit(graph.SetValue{Node: "killer1", Param: "rounds", Value: effects.Number(1)})
		l.awaitColor(255, 51, 0)
	}
}

// The WebGPU binding's own wait gives up after five seconds and reads back zeros.
// This test enlarges the picture until a frame takes longer than that on this machine.
func TestSlowFrameIsStillRight(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, slowEffect, "red().killer()")
	w.env = []string{driversVariable + "=" + cpuDriver}
	const slow = 6 * time.Second
	for height, took := 64, time.Duration(0); took < slow; {
		start := time.Now()
		w.start(fmt.Sprintf("%s --size 128x%d", render, height)).succeeds()
		took = time.Since(start)
		if got, want := w.pixel(), (color.NRGBA{255, 51, 0, 255}); got != want {
			t.Fatalf("after %v the picture is %v, want %v", took, got, want)
		}
		t.Logf("128x%d took %v", height, took)
		height = int(float64(height) * min(1.5*float64(slow)/float64(took), 12))
	}
}

// startEndlessRender starts a render that would never end, and waits until it is drawing.
// It returns the command and the IDs of its child processes.
func startEndlessRender(t *testing.T) (*command, []int) {
	const update = `if ((this.state.frames = (this.state.frames ?? 0) + 1) == 3) console.log("drawing")`
	w := newWorkspace(t, animatedFilter("talker", update), "red().talker()")
	c := w.start(render + " --frame 2000000000")
	c.awaitStderr("drawing\n", 1)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.output.Reset()
	return c, c.children()
}

// fatalSignals gives the word with which Weft must report each signal. A driver that aborts, or that loses its device,
// ends the engine with SIGABRT.
var fatalSignals = map[syscall.Signal]string{
	syscall.SIGABRT: "SIGABRT",
	syscall.SIGSEGV: "SIGSEGV",
	syscall.SIGKILL: "killed",
}

func TestEngineDiesUnderACommand(t *testing.T) {
	for signal, reason := range fatalSignals {
		c, engines := startEndlessRender(t)
		for _, pid := range engines {
			must(t, syscall.Kill(pid, signal))
		}
		c.fails("the engine stopped", reason)
	}
}

func TestEngineDiesUnderThePlayer(t *testing.T) {
	l := newWorkspace(t, filter("tint", ""), "red(level: 0.4).tint()").play(small, true)
	for signal, reason := range fatalSignals {
		l.change(func(s *player.Request) { s.Doc = new(*s.Doc) }) // Any edit clears the report of a restart.
		engine := l.awaitColor(102, 51, 0).EnginePID
		must(t, syscall.Kill(engine, signal))
		s := l.await("a new engine", func(s player.Status) bool { return s.EnginePID != engine })
		reported := len(s.Problems) == 1 && s.Problems[0].Node == "" && strings.Contains(s.Problems[0].Message, reason)
		if !reported || s.Picture.Pix[1] != 51 {
			t.Errorf("after %v the problems are %q and the picture %v", signal, s.Problems, s.Picture.Pix[:4])
		}
		l.awaitMotion()
	}
}

func TestEngineDoesNotOutliveAKilledParent(t *testing.T) {
	hook := `onUpdate() { console.log("drawing"); ` + fatalScripts[3].code + ` },`
	w := newWorkspace(t, filter("killer", hook), "red().killer()")
	w.env = []string{host.PatienceVariable + "=1h"}
	c := w.start(render)
	c.awaitStderr("drawing", 1)
	engines := c.children()
	must(t, c.Process.Kill())
	if len(engines) != 2 {
		t.Errorf("the children are %v, want one to evaluate and one to draw", engines)
	}
	for _, pid := range engines {
		eventually(t, func() bool {
			stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			return err != nil || strings.Contains(string(stat), ") Z ")
		}, func() string { return fmt.Sprintf("process %d outlived its parent", pid) })
	}
}

//go:build linux

package editor

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/widget"
)

// churnProject has a note that needs one of the system's fonts, so that loading it is not taken for a leak.
const churnProject = `{"weft": 1, "notes": {"note1": {"text": "夜", "position": [0, 200]}},
	"width": 160, "height": 90, "libraries": ["effects"], "output": "turn1", "nodes": {
	"paint1": {"effect": "user.paint"},
	"turn1": {"effect": "user.turn", "inputs": {"in": {"from": "paint1"}}}
}}`

// churn is a soak of random edits and faults, together with a model of what the editor should then hold.
type churn struct {
	*soak
	model
	path, shader string
	source       string // the shader's text at the start
	saved        *graph.Document
	broken       bool // The effect on disk has a fault.
	ran          bool // The shader's last good version has been seen on the projector.
	counts       map[string]int
}

// TestChurn makes random edits while effects are saved, well and badly, and the engine is killed. The
// editor's document, the saved file, the draft and the projector's colour must each follow the model.
func TestChurn(t *testing.T) {
	inOwnProcess(t, func() {
		dir := workspace(t, chain)
		c := &churn{
			path:   filepath.Join(dir, "work.weft"),
			shader: filepath.Join(dir, "effects/paint/wgsl/paint.wgsl"),
			counts: map[string]int{},
		}
		write(t, c.path, churnProject)
		c.source = read(c.shader)
		c.saved = load(t, c.path)
		c.versions = []*graph.Document{c.saved}
		c.soak = startSoak(t, dir, "work.weft")
		c.with(func(e *editor) { c.catalog = e.state.Catalog })

		var steps []func()
		for _, step := range []func(){
			c.reload, c.breakEffect, c.kill, c.reload, c.dragValue, c.burst, c.undo, c.redo,
			c.save, c.burst, c.command, c.applyText, c.burst, c.checkDraft,
		} {
			steps = append(steps, func() {
				step()
				c.checkProjector()
				c.compare()
				c.counts["steps"]++
			})
		}
		c.repeat(steps...)
		t.Log(c.counts)
		if c.counts["colours checked"] < c.counts["steps"]/2 || c.counts["colours other than black"] == 0 {
			t.Error("too few steps were checked on the projector")
		}
	})
}

func (c *churn) text(doc *graph.Document) string {
	data, err := store.Marshal(c.path, doc)
	check(c.t, err)
	return string(data)
}

func (c *churn) compare() {
	c.t.Helper()
	if diff := cmp.Diff(c.text(c.doc()), c.text(c.document())); diff != "" {
		c.t.Fatalf("the editor differs from the model (-model +editor):\n%s", diff)
	}
}

// checkProjector waits for the projector to show the model's colour. If the model cannot work that out, it removes
// what is in the way. Sometimes it gives up instead, so that such nodes take part in later steps.
func (c *churn) checkProjector() {
	c.t.Helper()
	want, painted, simplify := c.output()
	for ; simplify != nil; want, painted, simplify = c.output() {
		if c.random.IntN(3) == 0 {
			return
		}
		c.do(simplify)
		c.with(func(e *editor) { e.state.Edit(simplify) })
	}
	middle := widget.Middle(projector)
	c.awaitNoFault(func() string {
		if c.shows(middle, want) {
			return ""
		}
		return fmt.Sprintf("the projector shows %v, want %v, of %s", c.pixel(middle), want, c.text(c.doc()))
	})
	c.counts["colours checked"]++
	if len(c.doc().UsedComponents(c.catalog)) > 0 {
		c.counts["colours checked with a component in use"]++
	}
	c.ran = c.ran || painted && c.levelShows()
	if want != black {
		c.counts["colours other than black"]++
	}
}

// levelShows reports whether another version of the shader would give another colour.
func (c *churn) levelShows() bool {
	other := c.model
	other.level += 0.1
	now, _, _ := c.output()
	then, _, _ := other.output()
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > 8 }
	return apart(now.R, then.R) || apart(now.G, then.G) || apart(now.B, then.B)
}

// burst makes edits as fast as the editor takes them, so that they meet compiles, reloads and restarts under way.
func (c *churn) burst() {
	for range 1 + c.random.IntN(4) {
		var edits []graph.Edit
		for range 1 + c.random.IntN(6) {
			edit := c.randomEdit()
			edits = append(edits, edit)
			if c.do(edit) {
				c.counts["edits"]++
			}
		}
		c.with(func(e *editor) {
			for _, edit := range edits {
				e.state.Edit(edit)
			}
		})
	}
}

// dragValue sets one parameter to several values, as one undo step.
func (c *churn) dragValue() {
	if len(c.doc().Nodes) == 0 {
		return
	}
	id, param := c.number()
	if param == "" {
		return
	}
	var edits []graph.Edit
	for i := range 4 {
		edits = append(edits, graph.SetValue{Node: id, Param: param, Value: effects.Number(c.fraction())})
		c.with(func(e *editor) { e.do(ui.Edit{Edit: edits[i], Continues: i > 0}) })
	}
	c.do(edits...)
	c.counts["drags"]++
}

// press uses a key if the model says that it changes something, since only then can it be waited for.
func (c *churn) press(key string, changes bool) {
	if changes {
		c.edit(key, func() { c.xdo("key " + key) })
		c.counts[key]++
	}
}

func (c *churn) undo() {
	for range 1 + c.random.IntN(4) {
		c.press("ctrl+z", c.move(-1))
	}
}

func (c *churn) redo() {
	c.undo()
	for range 1 + c.random.IntN(4) {
		c.press("ctrl+y", c.move(1))
	}
}

func (c *churn) command() {
	if len(c.doc().Nodes) < 3 {
		c.burst()
		return
	}
	id, param := c.number()
	isRead := func(n *graph.Node) bool { return slices.Contains(n.LinkSources(), id) }
	// What deleting a source of formulas leaves in them depends on the playhead, which the model does not know.
	if param == "" || slices.ContainsFunc(slices.Collect(maps.Values(c.doc().Nodes)), isRead) {
		return
	}
	edits := map[string]graph.Edit{
		"Delete": graph.DeleteNodes{Nodes: []graph.NodeID{id}},
		"m":      graph.SetBypass{Nodes: []graph.NodeID{id}, Bypass: !c.doc().Nodes[id].Bypass},
		"o":      graph.SetOutput{Node: id},
		"1":      graph.RecallScene{ID: "scene1"},
		"2":      graph.RecallScene{ID: "scene2"},
	}
	key := anyOf(c.soak, "Delete", "m", "o", "1", "2")
	c.reveal(id)
	c.press(key, c.do(edits[key]))
}

// applyText types a program in place of the graph.
func (c *churn) applyText() {
	const program = "search user, filter, mixer\n" +
		"paint(red: %v).turn().blend(tex: paint().negative(), opacity: %v).write(o0)\n"
	text := fmt.Sprintf(program, c.fraction(), c.fraction())
	doc, faults := dsl.ImportOver(c.doc(), c.path, text, c.catalog)
	check(c.t, faults.Err())
	c.do(canvas.WithRoomInWires(graph.Replace{With: doc}))
	c.with(func(e *editor) { e.do(ui.ApplyDSL{Text: text}) })
	c.counts["programs applied"]++
}

func (c *churn) save() {
	c.xdo("key ctrl+s")
	c.until("the save", func(e *editor) bool {
		return strings.HasPrefix(e.dialogs.Toast.Text, "Saved") && e.session.Activity() == "" && !e.session.Unsaved()
	})
	c.with(func(e *editor) { e.dialogs.Inform("") })
	c.saved = c.doc()
	if read(c.path) != c.text(c.saved) {
		c.t.Fatalf("the file differs from the model:\n%s", cmp.Diff(c.text(c.saved), read(c.path)))
	}
	c.counts["saves"]++
}

// checkDraft waits until a copy of the drafts, which is what a crash would leave, holds the unsaved work.
func (c *churn) checkDraft() {
	want := ""
	if c.doc() != c.saved {
		want = c.text(c.doc())
	}
	left := filepath.Join(c.dir, "left")
	c.awaitNoFault(func() string {
		check(c.t, os.RemoveAll(left))
		if err := os.CopyFS(left, os.DirFS(filepath.Join(c.dir, ".config/weft/drafts"))); err != nil {
			return err.Error() // A file was being replaced.
		}
		drafts, err := store.Recover(left)
		check(c.t, err)
		got := ""
		for _, draft := range drafts {
			got += c.text(draft.Doc)
			check(c.t, draft.Release())
		}
		return cmp.Diff(want, got)
	})
	c.counts["drafts checked"]++
}

// rewrite saves a file of an effect, and waits for the editor to have it.
func (c *churn) rewrite(path, text string) {
	var before *effects.Catalog
	c.with(func(e *editor) { before = e.state.Catalog })
	write(c.t, path, text)
	c.until("the reload", func(e *editor) bool { return e.state.Catalog != before })
}

func (c *churn) definition() string { return filepath.Join(c.dir, "effects/paint/definition.js") }

const paintDefinition = "testdata/effects/paint/definition.js"

// reload saves a working version of the effect, which draws another colour.
func (c *churn) reload() {
	c.level = float64((int(c.level*10+0.5)+1+c.random.IntN(8))%10) / 10
	c.broken = false
	c.unknown = false
	c.ran = false
	c.rewrite(c.definition(), strings.Replace(read(paintDefinition), "one colour",
		fmt.Sprint("colour ", c.counts["good reloads"]), 1))
	c.rewrite(c.shader, strings.Replace(c.source, "u.red, 0.0", fmt.Sprintf("u.red, %.1f", c.level), 1))
	c.until("the problems to clear", func(e *editor) bool { return len(e.session.Libraries.Faults()) == 0 })
	c.counts["good reloads"]++
}

// breakEffect saves a version with a fault. The last good one must play on.
func (c *churn) breakEffect() {
	if c.broken {
		c.reload()
		c.checkProjector()
	}
	c.broken = true
	c.unknown = !c.ran
	anyOf(c.soak,
		func() { c.rewrite(c.shader, c.source[:c.random.IntN(len(c.source)-2)]) },
		func() { c.rewrite(c.shader, strings.Replace(c.source, "u.red", "u.typo", 1)) },
		func() { c.rewrite(c.definition(), "export default {") },
		func() { c.rewrite(c.definition(), "throw new Error('no')") },
	)()
	if _, painted, _ := c.output(); painted {
		c.until("the fault to be listed", func(e *editor) bool {
			return len(e.state.Problems) > 0 && e.state.Problems[0].Severity == diag.Error
		})
	}
	c.counts["broken reloads"]++
}

// kill ends one of the editor's child processes, most often the engine, while edits are on their way to it.
func (c *churn) kill() {
	engine := c.enginePID()
	victim := anyOf(c.soak, append(children(os.Getpid()), engine, engine, engine)...)
	c.burst()
	_ = syscall.Kill(victim, syscall.SIGKILL) // A process that makes previews may have ended by itself.
	c.burst()
	c.until("an engine to draw", func(e *editor) bool {
		return e.state.Status.EnginePID != victim && e.state.Status.Err == nil
	})
	c.counts["kills"]++
}

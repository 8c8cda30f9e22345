//go:build linux

package editor

import (
	"fmt"
	"os"
	"path/filepath"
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
	"github.com/weft/weft/ui/widget"
)

// churnProject has a note that needs one of the system's fonts, so that loading it is not taken for a leak.
const churnProject = `{"weft": 1, "notes": {"note1": {"text": "夜", "position": [0, 200]}},
	"width": 160, "height": 90, "libraries": ["effects"], "output": "turn1", "nodes": {
	"paint1": {"effect": "user.paint"},
	"turn1": {"effect": "user.turn", "inputs": {"in": {"from": "paint1"}}}
}}`

// churn is a sitting in which anything happens, and the test's model of it.
type churn struct {
	*soak
	model
	path, shader string
	source       string           // of the shader, as it was at first
	catalog      *effects.Catalog // likewise
	saved        *graph.Document
	broken       bool // the effect is, on disk
	ran          bool // the shader's last good version has been seen on the projector
	tally        map[string]int
}

// TestChurn makes random edits while effects are saved, well and badly, and the engine is killed. The
// editor's document, the saved file, the draft and the projector's colour must each follow the model.
func TestChurn(t *testing.T) {
	inOwnProcess(t, func() {
		dir := workspace(t, chain)
		c := &churn{path: filepath.Join(dir, "work.weft"), shader: filepath.Join(dir, "effects/paint/wgsl/paint.wgsl"), tally: map[string]int{}}
		write(t, c.path, churnProject)
		c.source, c.saved = read(c.shader), load(t, c.path)
		c.versions = []*graph.Document{c.saved}
		c.soak = startSoak(t, dir, "work.weft")
		c.with(func(e *editor) { c.catalog = e.state.Catalog })

		var steps []func()
		for _, step := range []func(){c.reload, c.breakEffect, c.kill, c.reload, c.slide, c.burst, c.undo, c.redo, c.save, c.burst, c.command, c.applyText, c.burst, c.crash} {
			steps = append(steps, func() { step(); c.look(); c.compare(); c.tally["steps"]++ })
		}
		c.repeat(steps...)
		if t.Log(c.tally); c.tally["colours checked"] < c.tally["steps"]/2 || c.tally["colours other than black"] == 0 {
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
		c.t.Fatalf("the editor has left the model (-model +editor):\n%s", diff)
	}
}

// look waits for the projector to show the model's colour. What the model cannot work out may stay a while.
func (c *churn) look() {
	c.t.Helper()
	want, painted, remedy := c.output()
	for ; remedy != nil; want, painted, remedy = c.output() {
		if c.random.IntN(3) == 0 {
			return
		}
		c.do(remedy)
		c.with(func(e *editor) { e.state.Edit(remedy) })
	}
	middle := widget.Middle(projector)
	c.awaitNoFault(func() string {
		if c.shows(middle, want) {
			return ""
		}
		return fmt.Sprintf("the projector shows %v, want %v, of %s", c.pixel(middle), want, c.text(c.doc()))
	})
	c.tally["colours checked"]++
	if c.ran = c.ran || painted && c.levelShows(); want != black {
		c.tally["colours other than black"]++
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
			if edits = append(edits, edit); c.do(edit) {
				c.tally["edits"]++
			}
		}
		c.with(func(e *editor) {
			for _, edit := range edits {
				e.state.Edit(edit)
			}
		})
	}
}

// slide is one undo step of many values.
func (c *churn) slide() {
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
	c.tally["drags"]++
}

// press uses a key if the model says that it changes something, since only then can it be waited for.
func (c *churn) press(key string, changes bool) {
	if changes {
		c.edit(key, func() { c.xdo("key " + key) })
		c.tally[key]++
	}
}

func (c *churn) undo() {
	for range 1 + c.random.IntN(4) {
		c.press("ctrl+z", c.travel(-1))
	}
}

func (c *churn) redo() {
	c.undo()
	for range 1 + c.random.IntN(4) {
		c.press("ctrl+y", c.travel(1))
	}
}

func (c *churn) command() {
	if len(c.doc().Nodes) < 3 {
		c.burst()
		return
	}
	id := c.wired()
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
	text := fmt.Sprintf("search user, filter, mixer\npaint(red: %v).turn().blend(tex: paint().negative(), opacity: %v).write(o0)\n", c.fraction(), c.fraction())
	doc, faults := dsl.ImportOver(c.doc(), c.path, text, c.catalog)
	check(c.t, faults.Err())
	c.do(graph.Replace{With: doc})
	c.with(func(e *editor) { e.do(ui.ApplyDSL{Text: text}) })
	c.tally["programs applied"]++
}

func (c *churn) save() {
	c.xdo("key ctrl+s")
	c.until("the save", func(e *editor) bool {
		return strings.HasPrefix(e.dialogs.Toast.Text, "Saved") && e.session.Activity() == "" && !e.session.Unsaved()
	})
	c.with(func(e *editor) { e.dialogs.Inform("") })
	if c.saved = c.doc(); read(c.path) != c.text(c.saved) {
		c.t.Fatalf("the file has left the model:\n%s", cmp.Diff(c.text(c.saved), read(c.path)))
	}
	c.tally["saves"]++
}

// crash waits until a copy of the drafts, which is what a crash would leave, holds the unsaved work.
func (c *churn) crash() {
	want := ""
	if c.doc() != c.saved {
		want = c.text(c.doc())
	}
	left := filepath.Join(c.dir, "left")
	c.awaitNoFault(func() string {
		check(c.t, os.RemoveAll(left))
		if err := os.CopyFS(left, os.DirFS(filepath.Join(c.dir, ".config/weft/drafts"))); err != nil {
			return err.Error() // a file was being replaced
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
	c.tally["drafts checked"]++
}

// rewrite saves a file of an effect, and waits for the editor to have it.
func (c *churn) rewrite(path, text string) {
	var before *effects.Catalog
	c.with(func(e *editor) { before = e.state.Catalog })
	write(c.t, path+".new", text)
	check(c.t, os.Rename(path+".new", path))
	c.until("the reload", func(e *editor) bool { return e.state.Catalog != before })
}

func (c *churn) definition() string { return filepath.Join(c.dir, "effects/paint/definition.js") }

const paintDefinition = "testdata/effects/paint/definition.js"

// reload saves a sound version of the effect, which draws another colour.
func (c *churn) reload() {
	c.level = float64((int(c.level*10+0.5)+1+c.random.IntN(8))%10) / 10
	c.broken, c.unknown, c.ran = false, false, false
	c.rewrite(c.definition(), strings.Replace(read(paintDefinition), "one colour", fmt.Sprint("colour ", c.tally["good reloads"]), 1))
	c.rewrite(c.shader, strings.Replace(c.source, "u.red, 0.0", fmt.Sprintf("u.red, %.1f", c.level), 1))
	c.until("the problems to clear", func(e *editor) bool { return len(e.session.Libraries.Faults()) == 0 })
	c.tally["good reloads"]++
}

// breakEffect saves a version with a fault. The last good one must play on.
func (c *churn) breakEffect() {
	if c.broken {
		c.reload()
		c.look()
	}
	c.broken, c.unknown = true, !c.ran
	anyOf(c.soak,
		func() { c.rewrite(c.shader, c.source[:c.random.IntN(len(c.source)-2)]) },
		func() { c.rewrite(c.shader, strings.Replace(c.source, "u.red", "u.typo", 1)) },
		func() { c.rewrite(c.definition(), "export default {") },
		func() { c.rewrite(c.definition(), "throw new Error('no')") },
	)()
	if _, painted, _ := c.output(); painted {
		c.until("the fault to be listed", func(e *editor) bool { return len(e.state.Problems) > 0 && e.state.Problems[0].Severity == diag.Error })
	}
	c.tally["broken reloads"]++
}

// kill ends one of the editor's processes: mostly the one that draws, and with edits on their way to it.
func (c *churn) kill() {
	engine := c.enginePID()
	victim := anyOf(c.soak, append(children(os.Getpid()), engine, engine, engine)...)
	c.burst()
	_ = syscall.Kill(victim, syscall.SIGKILL) // one that makes previews may have ended by itself
	c.burst()
	c.until("an engine to draw", func(e *editor) bool { return e.state.Status.EnginePID != victim && e.state.Status.Err == nil })
	c.tally["kills"]++
}

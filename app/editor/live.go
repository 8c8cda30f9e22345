package editor

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/perform"
)

// defaultMorph is the number of seconds that a new scene takes to come in.
const defaultMorph = 1

// liveControl turns what MIDI, OSC and sound devices send into edits, and stores and recalls scenes.
type liveControl struct {
	state   *ui.State
	session *session.Session
	scope   *scope
	user    prompt.User
	player  playback
	tabs    *tabbedPane

	tempo graph.Gesture // of the loop lengths that taps or a clock have set
}

func (l *liveControl) projectOpened() {
	l.state.Scene = ""
	l.tempo = graph.NoGesture
	l.learn(ui.LearnTarget{})
}

// set switches devices on and off.
func (l *liveControl) set(s live.Settings) {
	l.player.Live().Set(s)
	l.state.Live.Settings = s
}

// switchCommand returns the command that turns one of the settings on and off.
func (l *liveControl) switchCommand(name string, field func(*live.Settings) *bool) command {
	return command{
		name:    name,
		checked: func() bool { return *field(&l.state.Live.Settings) },
		run: func() {
			s := l.state.Live.Settings
			*field(&s) = !*field(&s)
			l.set(s)
		},
	}
}

// update acts on what the devices have sent since the last call.
func (l *liveControl) update() {
	hub := l.player.Live()
	l.state.Live = hub.Status()
	if s := l.state.Live.Settings; s.Browse != l.tabs.showing(liveTab) {
		s.Browse = !s.Browse
		l.set(s)
	}
	for _, event := range hub.Events() {
		switch {
		case event.Recall != "":
			l.recall(event.Recall)
		case event.Loop > 0:
			l.followTempo(event.Loop)
		default:
			l.learned(event)
		}
	}
}

// followTempo sets the loop's length and the project's tempo. A run of taps, or a clock that drifts, makes one
// undo step.
func (l *liveControl) followTempo(loop float64) {
	if l.tempo == graph.NoGesture {
		l.tempo = l.session.NewGesture()
	}
	tempo := l.state.Project.Timeline.Tempo
	tempo.BPM = float64(cmp.Or(l.state.Live.Beats, live.DefaultBeats)) * 60 / loop
	tempo.BPM = min(max(tempo.BPM, graph.MinBPM), graph.MaxBPM)
	set := graph.SetTempo{Tempo: tempo}
	edits := []graph.Edit{graph.SetLoop{Seconds: loop}, set}
	l.session.EditDuring(l.tempo, graph.Batch{Name: set.Label(), Edits: edits})
}

func (l *liveControl) learning() bool { return l.state.Learning != ui.LearnTarget{} }

// learn waits for a controller to bind to the target. The zero target stops waiting.
func (l *liveControl) learn(target ui.LearnTarget) {
	l.state.Learning = target
	l.player.Live().Learn(l.learning())
}

// learned binds the controller that was moved to the target that was waiting.
func (l *liveControl) learned(event live.Event) {
	target := l.state.Learning
	notes, isNotes := event.Learned.(expr.Notes)
	l.state.Learning = ui.LearnTarget{}
	scene, isScene := l.state.Project.Scenes[target.Scene]
	switch {
	case l.state.Doc.Nodes[target.Node] != nil:
		l.scope.edit(graph.SetDriver{Node: target.Node, Target: target.Target, Driver: expr.Full(event.Learned)})
	case isScene && isNotes:
		scene.Channel = notes.Channel
		scene.Note = event.Note
		l.session.Edit(graph.SetScene{ID: target.Scene, Scene: scene})
	case isScene:
		l.user.Warn(errors.New("a scene needs a MIDI note"))
		l.learn(target)
	}
}

func (l *liveControl) sceneCommands() (commands []command) {
	for i, id := range l.state.Project.SceneIDs() {
		scene := l.state.Project.Scenes[id]
		commands = append(commands, command{
			name:    "Recall " + scene.Name,
			detail:  scene.Key,
			divided: i == 0,
			run:     func() { l.recall(id) },
		})
	}
	return commands
}

// newScene stores the present values as a scene, on the first key that is free.
func (l *liveControl) newScene() {
	id := graph.Namer{}.Scene(l.state.Project)
	scene := graph.Scene{Name: strings.Replace(string(id), "scene", "Scene ", 1), Morph: defaultMorph}
	if i := slices.IndexFunc(perform.SceneKeys, func(name string) bool { return l.sceneOnKey(name) == "" }); i >= 0 {
		scene.Key = perform.SceneKeys[i]
	}
	edits := []graph.Edit{graph.SetScene{ID: id, Scene: scene}, graph.StoreScene{ID: id}}
	if l.session.Edit(graph.Batch{Name: "New scene", Edits: edits}) {
		l.state.Scene = id
		l.tabs.open(liveTab)
	}
}

// sceneOnKey returns the scene that a key recalls, or "".
func (l *liveControl) sceneOnKey(name string) graph.SceneID {
	for _, id := range l.state.Project.SceneIDs() {
		if l.state.Project.Scenes[id].Key == name {
			return id
		}
	}
	return ""
}

// recallByKey recalls the scene that is on a key, and reports whether there is one.
func (l *liveControl) recallByKey(name string) bool {
	id := l.sceneOnKey(name)
	if id != "" {
		l.recall(id)
	}
	return id != ""
}

func (l *liveControl) recall(id graph.SceneID) {
	if l.session.Edit(graph.RecallScene{ID: id}) {
		l.state.Scene = id
		l.player.Morph(l.state.Project, l.state.Project.Scenes[id].Morph)
	}
}

// keepKnobs writes the positions of MIDI knobs and OSC faders into the document, so that a file or an export has them.
// This is not done as they move, because that would bury a performer's edits in undo steps.
func (l *liveControl) keepKnobs() {
	batch := graph.Batch{Name: "Keep the knobs' positions"}
	st := l.state
	for param, shown := range l.player.Status().Moving {
		uses, id, ok := st.Project.SplitID(st.Catalog, param.Node)
		if !ok {
			continue
		}
		component, inside := st.Project.ComponentAt(st.Catalog, uses)
		doc := st.Project
		if inside {
			doc, _ = doc.Open(st.Catalog, component)
		}
		if v, moved := l.knobValue(doc, player.Param{Node: id, Name: param.Name}, shown); moved {
			var edit graph.Edit = graph.SetValue{Node: id, Param: param.Name, Value: v}
			if inside {
				edit = graph.Inside{Catalog: st.Catalog, Component: component, Edit: edit}
			}
			batch.Edits = append(batch.Edits, edit)
		}
	}
	l.session.Edit(batch)
}

// knobValue returns a parameter's value in one of the project's graphs, with
// each number that a knob has set taken from shown.
func (l *liveControl) knobValue(
	doc *graph.Document, param player.Param, shown effects.Value,
) (v effects.Value, moved bool) {
	n := doc.Nodes[param.Node]
	def, ok := doc.Catalog(l.state.Catalog).Lookup(n.Effect)
	if !ok {
		return v, false
	}
	p, ok := def.Param(param.Name)
	if !ok {
		return v, false
	}
	hub := l.player.Live()
	stored := n.Value(p)
	if hub.Heard(n.Drivers[graph.Whole(p.Name)]) {
		return shown, !shown.Equal(stored)
	}
	v = stored
	v.Vec = slices.Clone(stored.Vec)
	for i := range min(len(v.Vec), len(shown.Vec)) {
		driver := n.Drivers[graph.Component(p.Name, i)]
		if hub.Heard(driver) {
			v.Vec[i] = shown.Vec[i]
		}
	}
	return v, !v.Equal(stored)
}

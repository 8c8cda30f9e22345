package editor

import (
	"errors"
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/perform"
)

// defaultMorph is the seconds that a new scene takes to come in.
const defaultMorph = 1

func (e *editor) liveCommands() []command {
	toggle := func(name string, field func(*live.Settings) *bool) command {
		return command{name: name, checked: func() bool { return *field(&e.Live.Settings) }, run: func() {
			s := e.Live.Settings
			*field(&s) = !*field(&s)
			e.setLive(s)
		}}
	}
	jump := func(by int) func() { return func() { e.do(ui.ShowTimeline{}); e.timeline.Jump(&e.State, by) } }
	return []command{
		{name: "Timeline", keys: on(0, "K"), run: func() { e.panes.timeline = !e.panes.timeline }, checked: func() bool { return e.panes.timeline }},
		{name: "Next keyframe", keys: on(0, "."), run: jump(1)},
		{name: "Previous keyframe", keys: on(0, ","), run: jump(-1)},
		e.tabCommand(liveTab, on(ctrl|shift, "L")),
		{name: "New scene", keys: on(0, "S"), run: e.newScene},
		{name: "Tap tempo", keys: on(0, "T"), run: func() { e.do(ui.Tap{}) }},
		toggle("Follow MIDI clock", func(s *live.Settings) *bool { return &s.FollowClock }),
		{name: "Choose the audio file…", divided: true, run: e.pickAudio},
		toggle("Mute the audio file", func(s *live.Settings) *bool { return &s.Mute }),
		toggle("Listen to the audio input", func(s *live.Settings) *bool { return &s.Listen }),
		toggle("Receive OSC", func(s *live.Settings) *bool { return &s.OSC }),
	}
}

func (e *editor) sceneCommands() (commands []command) {
	for i, id := range e.Doc.SceneIDs() {
		s := e.Doc.Scenes[id]
		commands = append(commands, command{name: "Recall " + s.Name, detail: s.Key, divided: i == 0, run: func() { e.recall(id) }})
	}
	return commands
}

func (e *editor) setLive(s live.Settings) {
	e.player.Live().Set(s)
	e.Live.Settings = s
}

// followLive acts on what the devices have sent.
func (e *editor) followLive() {
	hub := e.player.Live()
	e.Live = hub.Status()
	if s := e.Live.Settings; s.Browse != e.showing(liveTab) {
		s.Browse = !s.Browse
		e.setLive(s)
	}
	for _, event := range hub.Events() {
		switch {
		case event.Recall != "":
			e.recall(event.Recall)
		case event.Loop > 0:
			e.followTempo(event.Loop)
		default:
			e.learned(event)
		}
	}
}

// followTempo makes one undo step of a run of taps, or of a clock that drifts.
func (e *editor) followTempo(loop float64) {
	if e.tempo == graph.NoGesture {
		e.tempo = e.history.NewGesture()
	}
	e.apply(graph.SetLoop{Seconds: loop}, e.tempo)
}

func (e *editor) learn(lesson ui.Lesson) {
	e.Learning = lesson
	e.player.Live().Learn(lesson != ui.Lesson{})
}

func (e *editor) learned(event live.Event) {
	lesson, d := e.Learning, event.Learned
	e.Learning = ui.Lesson{}
	switch s, isScene := e.Doc.Scenes[lesson.Scene]; {
	case e.Doc.Nodes[lesson.Node] != nil:
		e.edit(graph.SetDriver{Node: lesson.Node, Param: lesson.Param, Driver: d})
	case !isScene:
	case d.Source == graph.MIDI:
		s.Channel, s.Note = d.Channel, event.Note
		e.edit(graph.SetScene{ID: lesson.Scene, Scene: s})
	default:
		e.toast.refuse(errors.New("a scene needs a MIDI note"))
		e.learn(lesson)
	}
}

func (e *editor) newScene() {
	id := graph.Namer{}.Scene(e.Doc)
	s := graph.Scene{Name: strings.Replace(string(id), "scene", "Scene ", 1), Morph: defaultMorph}
	if i := slices.IndexFunc(perform.SceneKeys, func(name string) bool { return e.sceneOn(key.Name(name)) == "" }); i >= 0 {
		s.Key = perform.SceneKeys[i]
	}
	if e.edit(graph.Batch{Name: "New scene", Edits: []graph.Edit{graph.SetScene{ID: id, Scene: s}, graph.StoreScene{ID: id}}}) {
		e.Scene = id
		e.openTab(liveTab)
	}
}

// sceneOn returns the scene that a key recalls, or "".
func (e *editor) sceneOn(name key.Name) graph.SceneID {
	for _, id := range e.Doc.SceneIDs() {
		if e.Doc.Scenes[id].Key == string(name) {
			return id
		}
	}
	return ""
}

func (e *editor) recallOn(name key.Name) {
	if id := e.sceneOn(name); id != "" {
		e.recall(id)
	}
}

func (e *editor) recall(id graph.SceneID) {
	if e.edit(graph.RecallScene{ID: id}) {
		e.Scene = id
		e.player.Morph(e.Doc, e.Doc.Scenes[id].Morph)
	}
}

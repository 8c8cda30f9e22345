package editor

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/ui"
)

// defaultMorph is the number of seconds that a new scene takes to come in.
const defaultMorph = 1

// liveControl joins a control.Controller to the session. It also learns controllers, and stores scenes.
type liveControl struct {
	state   *ui.State
	session *session.Session
	scope   *scope
	user    prompt.User
	player  playback
	tabs    *tabbedPane

	control *control.Controller
	gesture graph.Gesture // of the controller's last edit
}

// connect creates the controller. The other fields must be set.
func (l *liveControl) connect() {
	l.control = control.New(control.Config{
		Player:  l.player,
		Doc:     l.session.Doc,
		Catalog: l.session.Libraries.Catalog,
		Edit:    l.edit,
		Learned: l.learned,
	})
}

func (l *liveControl) edit(e graph.Edit, continues bool) bool {
	if !continues {
		l.gesture = l.session.NewGesture()
	}
	return l.session.EditDuring(l.gesture, e)
}

func (l *liveControl) projectOpened() {
	l.control.Reset()
	l.learn(ui.LearnTarget{})
}

// do carries out the actions of a performer. now is the time of the key press or the click.
func (l *liveControl) do(action ui.Action, now time.Time) {
	switch a := action.(type) {
	case ui.Learn:
		l.learn(a.Target)
	case ui.SetLive:
		l.set(a.Settings)
	case ui.Tap:
		l.control.Tap(now)
	case ui.Downbeat:
		l.control.Downbeat(now)
	case ui.Nudge:
		l.player.Nudge(a.Beats)
	case ui.SetBPM:
		l.control.SetTempo(a.BPM, a.Continues)
	case ui.NewScene:
		l.newScene()
	case ui.StoreScene:
		l.control.Store(a.Scene, nil)
	case ui.Launch:
		l.control.Launch(a.Cue)
	}
	l.state.Scene = l.control.Scene()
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
	l.state.Live = l.player.Live().Status()
	if s := l.state.Live.Settings; s.Browse != l.tabs.showing(liveTab) {
		s.Browse = !s.Browse
		l.set(s)
	}
	l.control.Update()
	l.state.Scene = l.control.Scene()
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
	trigger, isCue := l.state.Project.Trigger(target.Cue)
	switch {
	case l.state.Doc.Nodes[target.Node] != nil:
		l.scope.edit(graph.SetDriver{Node: target.Node, Target: target.Target, Driver: expr.Full(event.Learned)})
	case isCue && isNotes:
		trigger.Channel = notes.Channel
		trigger.Note = event.Note
		l.session.Edit(graph.SetTrigger{Cue: target.Cue, Trigger: trigger})
	case isCue:
		l.user.Warn(errors.New("a scene or a clip needs a MIDI note"))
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
			run:     func() { l.state.Do(ui.Launch{Cue: graph.Cue{Scene: id}}) },
		})
	}
	return commands
}

// newScene stores the present values as a scene, on the first key that is free.
func (l *liveControl) newScene() {
	id := graph.Namer{}.Scene(l.state.Project)
	scene := graph.Scene{Name: strings.Replace(string(id), "scene", "Scene ", 1), Morph: defaultMorph}
	free := slices.Clone(graph.TriggerKeys)
	for _, trigger := range l.state.Project.Cues() {
		free = slices.DeleteFunc(free, func(name string) bool { return name == trigger.Key })
	}
	if len(free) > 0 {
		scene.Key = free[0]
	}
	if l.control.Store(id, &scene) {
		l.tabs.open(liveTab)
	}
}

// keepKnobs writes the positions of MIDI knobs and OSC faders into the document, so that a file or an export has them.
func (l *liveControl) keepKnobs() { l.session.Edit(l.control.KeepKnobs()) }

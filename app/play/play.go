// Package play runs a show with no editor, for installations.
//
// It joins the parts that the editor uses too: the player, which restarts the engine, the controller of scenes and
// devices, and the outputs. One goroutine touches all three.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"time"

	"gioui.org/app"

	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/stream"
)

// retryDelay is how long a show that can draw nothing waits before it starts its engine again.
const retryDelay = 2 * time.Second

// Options describe a show.
type Options struct {
	Project *project.Project
	Setup   string   // the path of a set-up of outputs; "" for this computer's own
	Send    []string // the addresses of the senders to run
	Receive []string // the IDs of the nodes whose cameras and streams to switch on
	// NoWindows leaves the windows of the set-up closed.
	NoWindows bool
	Live      live.Settings
	// Report prints what has gone wrong without ending the show.
	Report func(diag.List)
}

// Run plays until ctx ends, or the user quits. It must be called on the main goroutine, which some systems never give
// back. So once it has opened a window, it ends the process in place of returning.
func Run(ctx context.Context, options Options) error {
	s, err := newShow(options)
	if err != nil {
		return err
	}
	if !s.windows {
		return s.run(ctx)
	}
	go func() {
		if err := s.run(ctx); err != nil {
			fmt.Fprintln(os.Stderr, "weft: error:", err)
			os.Exit(1)
		}
		os.Exit(0)
	}()
	app.Main()
	return nil
}

// show is a project that is being played.
type show struct {
	Options
	doc     *graph.Document // Scenes and controllers edit it, and it is never saved.
	senders []stage.OutputID
	windows bool

	wake    chan struct{}
	tasks   *task.Queue
	player  *player.Player
	control *control.Controller
	outputs *output.Controller

	quit     bool
	lost     bool // A window has failed, and was not closed by the user.
	drawn    bool // A frame has been drawn.
	retrying bool // A timer will restart the engine.
	reported map[string]bool
}

func newShow(options Options) (*show, error) {
	setup, err := loadSetup(options.Setup)
	if err != nil {
		return nil, err
	}
	s := &show{Options: options, doc: options.Project.Doc, wake: make(chan struct{}, 1)}
	noDisplay := output.CheckDisplay()
	s.windows = !options.NoWindows && noDisplay == nil && len(setup.Windows()) > 0
	if !s.windows && len(options.Send) == 0 {
		reason := cmp.Or(noDisplay, errors.New("the set-up of the outputs has no window"))
		return nil, fmt.Errorf("%w; `weft play --send ADDRESS` needs none", reason)
	}
	for _, address := range options.Send {
		setup = s.addSender(setup, address)
	}
	if err := setup.Check(); err != nil {
		return nil, err
	}

	s.tasks = task.NewQueue(func() {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	})
	desktop := output.NewDesktop(s.tasks)
	s.player = player.New(func() {
		desktop.PlayerChanged()
		s.tasks.Wake()
	})
	desktop.Player = s.player
	s.control = control.New(control.Config{
		Player: s.player, Doc: func() *graph.Document { return s.doc }, Catalog: s.catalog, Edit: s.edit,
	})
	s.outputs = output.New(output.Config{
		System:     desktop,
		OpenSender: stream.Open,
		Tasks:      s.tasks,
		Warn:       s.warn,
		Changed: func() {
			s.updatePlayer()
			s.player.Redraw()
		},
		Key:        func(name string) { s.control.Key(name) },
		Quit:       func() { s.quit = true },
		Unattended: true,
	}, setup)
	return s, nil
}

func loadSetup(path string) (*stage.Setup, error) {
	if path == "" {
		return output.StoredSetup()
	}
	return stage.Load(path)
}

// addSender notes the output that sends to an address. If the set-up has none, it adds one for the project's output.
func (s *show) addSender(setup *stage.Setup, address string) *stage.Setup {
	o := setup.NewOutput()
	o.Name = address
	o.Send = address
	if i := slices.IndexFunc(setup.Outputs, func(o stage.Output) bool { return o.Send == address }); i >= 0 {
		o = setup.Outputs[i]
	}
	s.senders = append(s.senders, o.ID)
	return setup.With(o)
}

func (s *show) catalog() *effects.Catalog { return s.doc.Catalog(s.Project.Library.Catalog()) }

// edit applies a controller's edit, and reports whether that succeeded.
func (s *show) edit(e graph.Edit, _ bool) bool {
	next, err := e.Apply(s.doc)
	if err != nil {
		s.warn(err)
		return false
	}
	s.doc = next
	return true
}

func (s *show) size() image.Point { return image.Pt(s.doc.Width, s.doc.Height) }

func (s *show) run(ctx context.Context) (err error) {
	defer func() {
		s.player.Close()
		s.tasks.Wait()
		err = errors.Join(err, s.outputs.Close())
	}()
	s.player.Live().Set(s.Live)
	if err := s.switchOn(); err != nil {
		return err
	}
	for _, id := range s.senders {
		if err := s.outputs.Start(id); err != nil {
			return err
		}
	}
	if s.windows {
		s.outputs.Toggle()
	}
	for !s.quit && s.outputs.AnyOn() {
		if err := s.update(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-s.wake:
			s.tasks.RunPosted()
		}
	}
	if !s.quit && s.lost {
		return errors.New("no output is left")
	}
	return nil
}

// switchOn presses the switches of the nodes that are to receive.
func (s *show) switchOn() error {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(s.Receive))) {
		n := s.doc.Nodes[graph.NodeID(id)]
		if n == nil {
			return fmt.Errorf("--receive: the project has no node %q", id)
		}
		var button *effects.Param
		if def, ok := s.catalog().Lookup(n.Effect); ok && def.IsLive() {
			button, _ = def.ParamFor(effects.CameraSwitch)
		}
		if button == nil {
			return fmt.Errorf("--receive: %s is neither a camera nor a stream", id)
		}
		s.player.Pulse(n.ID, button.Name)
	}
	return nil
}

// update passes on what has happened since the last call. It fails only if not even a first frame can be drawn.
func (s *show) update() error {
	status := s.player.Status()
	s.drawn = s.drawn || status.Adapter != ""
	if status.Err != nil && !s.drawn {
		return status.Err
	}
	if status.Err != nil && !s.retrying {
		// The editor would wait for an edit, but here nobody will make one.
		s.retrying = true
		time.AfterFunc(retryDelay, func() { s.tasks.Post(s.retry) })
	}
	s.outputs.FollowFaults(status.WindowFaults)
	s.control.Update()
	s.updatePlayer()
	s.reportNew(s.faults(status))
	return nil
}

func (s *show) retry() {
	s.retrying = false
	if s.player.Status().Err != nil {
		s.player.Restart()
		_ = s.switchOn() // The nodes were checked when the show began.
	}
}

func (s *show) updatePlayer() {
	s.player.Update(player.Request{Doc: s.doc, Catalog: s.catalog(), Outputs: s.outputs.Requests(s.size())})
}

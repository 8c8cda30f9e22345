package editor

import (
	"context"
	"fmt"
	"time"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/ui"
)

const adapterFile = "adapter.json"

// cameraListLimit is how long the system may take to list its cameras.
const cameraListLimit = 10 * time.Second

// adapterChoice is the contents of adapterFile.
type adapterChoice struct {
	Adapter string `json:"adapter"` // as gpu.Adapter prints it; "" to let Weft choose
}

// preferStoredAdapter makes engines use the adapter that the user last chose, unless the command line or the
// environment names one. Call it before any engine starts. It returns the choice, which is "" for automatic.
func preferStoredAdapter() string {
	var choice adapterChoice
	if gpu.AdapterIsForced() || settings.Read(adapterFile, &choice) != nil {
		return ""
	}
	gpu.Prefer(choice.Adapter)
	return choice.Adapter
}

// deviceChooser lists the computer's graphics adapters and cameras.
type deviceChooser struct {
	state  *ui.State
	user   prompt.User
	tasks  *task.Queue
	player playback
	popup  *popupMenu

	adapter        string // the user's choice; "" for automatic
	listingCameras bool
}

// askAdapter offers the adapters, with the one in use marked.
func (d *deviceChooser) askAdapter() {
	d.tasks.Start(func() func() {
		adapters, err := host.ListAdapters()
		return func() {
			if err != nil {
				d.user.Ask(prompt.Failure("Cannot list the graphics adapters", err))
				return
			}
			commands := []command{d.adapterCommand("Automatic", "")}
			for _, adapter := range adapters {
				commands = append(commands, d.adapterCommand(adapter.String(), adapter.String()))
			}
			d.popup.openSearch("Choose the graphics adapter", commands)
		}
	})
}

func (d *deviceChooser) adapterCommand(name, adapter string) command {
	c := command{
		name:    name,
		checked: func() bool { return d.adapter == adapter },
		run:     func() { d.useAdapter(adapter) },
	}
	if adapter != "" && adapter == d.state.Status.Adapter {
		c.detail = "in use"
	}
	return c
}

// useAdapter restarts the engine on an adapter, and remembers the choice for later editors.
func (d *deviceChooser) useAdapter(adapter string) {
	d.adapter = adapter
	gpu.Prefer(adapter)
	d.player.Restart()
	d.tasks.Start(func() func() {
		err := settings.Write(adapterFile, adapterChoice{adapter})
		return func() {
			if err != nil {
				d.user.Warn(fmt.Errorf("cannot remember the adapter: %w", err))
			}
		}
	})
}

// listCameras looks for the cameras in the background, and puts their names in ui.State.
func (d *deviceChooser) listCameras() {
	if d.listingCameras {
		return
	}
	d.listingCameras = true
	d.tasks.Start(func() func() {
		ctx, cancel := context.WithTimeout(context.Background(), cameraListLimit)
		defer cancel()
		names, err := media.Cameras(ctx)
		return func() {
			d.listingCameras = false
			if err != nil {
				d.user.Warn(fmt.Errorf("cannot list the cameras: %w", err))
				return
			}
			d.state.Cameras = append([]string{}, names...) // An empty list must not be nil, which means not yet listed.
		}
	})
}

package cli

import (
	"context"
	"slices"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/live"
)

// Show is what `weft play` is to run. It converts to play.Options, which this package does not import, so that the
// other commands can be built without a window system.
type Show struct {
	Project   *project.Project
	Setup     string
	Send      []string
	Receive   []string
	NoWindows bool
	Live      live.Settings
	Report    func(diag.List)
}

type playCommand struct {
	File string    `arg:"" help:"The project, program or shader."`
	Size size      `placeholder:"WxH" help:"The render size, instead of the file's."`
	Set  []setting `placeholder:"NODE.PARAM=VALUE" sep:"none" help:"${setHelp}"`

	Outputs   string   `placeholder:"FILE" help:"Use this set-up of outputs, instead of the editor's."`
	Send      []string `placeholder:"ADDRESS" sep:"none" help:"${sendHelp}"`
	Receive   []string `placeholder:"NODE" sep:"none" help:"Switch on this camera or stream. May be repeated."`
	NoWindows bool     `help:"Open no window, and only send."`

	Mute        bool   `help:"Do not play the project's audio file aloud."`
	Listen      bool   `help:"Take sound from the default input, instead of the project's audio file."`
	Input       string `placeholder:"NAME" help:"Take sound from this input."`
	FollowClock bool   `help:"Take the tempo and the beat from MIDI clock."`
	FollowSound bool   `help:"Find the tempo and the beat in the sound."`
	OSC         string `name:"osc" placeholder:"[HOST:]PORT" help:"Receive OSC. A port alone is on loopback."`

	OSCFeedback  string `name:"osc-feedback" placeholder:"[HOST:]PORT" help:"Send the state of the controls there."`
	MIDIFeedback string `name:"midi-feedback" placeholder:"NAME" help:"Send that state to this MIDI output."`
}

func (p *playCommand) Run(c *invocation) error {
	switch {
	case slices.Contains(p.Send, ""):
		return usageError("--send: the address is empty")
	case p.NoWindows && len(p.Send) == 0:
		return usageError("--no-windows needs --send")
	}
	opened, err := (&source{File: p.File, Size: p.Size, Set: p.Set}).open(c)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted(context.Background())
	defer stop()
	return c.Play(ctx, Show{
		Project: opened, Setup: p.Outputs, Send: p.Send, Receive: p.Receive, NoWindows: p.NoWindows,
		Live: p.devices(), Report: c.report,
	})
}

func (p *playCommand) devices() live.Settings {
	return live.Settings{
		Mute:         p.Mute,
		Listen:       p.Listen || p.Input != "",
		Input:        p.Input,
		FollowClock:  p.FollowClock,
		OSC:          p.OSC != "",
		OSCAddress:   p.OSC,
		FollowSound:  p.FollowSound,
		OSCFeedback:  p.OSCFeedback,
		MIDIFeedback: p.MIDIFeedback,
	}
}

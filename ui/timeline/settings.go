package timeline

import (
	"image"

	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// settings is the button and the popup for the project's frame rate, duration and tempo.
type settings struct {
	button  widget.Button
	popup   widget.Popup
	sliders [len(ui.TimeSettings)]widget.Slider
	sound   [2]widget.Button // one for each of the sound's commands
}

func (s *settings) layout(p pane, r image.Rectangle) {
	c := p.c
	if s.button.Layout(c, r, widget.Face{Icon: assets.RecentIcon, Tip: "Frame rate, duration and tempo"}) {
		s.popup.Open = true
	}
	if !s.popup.Open {
		return
	}
	var commands []command
	if p.st.Project.Audio != "" {
		commands = p.soundCommands()
	}
	const lineHeight = theme.Row + theme.Gap
	size := c.Size(232, unit.Dp(len(s.sliders)+len(commands))*lineHeight+2*theme.Margin-theme.Gap)
	card := c.Beside(r, size)
	s.popup.Layout(c, card, func() {
		rest := c.Inset(card, theme.Margin, theme.Margin)
		line := func() image.Rectangle { return c.Top(new(c.Top(&rest, lineHeight)), theme.Row) }
		for i, setting := range ui.TimeSettings {
			at := line()
			c.Text(c.Left(&at, 100), setting.Name, theme.Label)
			c.Name(at, setting.Name)
			v, phase := s.sliders[i].Layout(c, at, setting.Value(p.st.Project), setting.Scale)
			if phase != widget.Unchanged {
				p.editProject(setting.Edit(p.st.Project, v), phase)
			}
		}
		for i, command := range commands {
			face := widget.Face{Label: command.Label, Look: widget.Plain}
			if command.Disabled {
				face.Look = widget.Off
			}
			if s.sound[i].Layout(c, line(), face) {
				command.run()
			}
		}
	})
}

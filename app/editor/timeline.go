package editor

import (
	"gioui.org/io/key"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/timeline"
)

// timelineCommands returns the commands of the timeline, which has a menu of its own.
func (e *editor) timelineCommands() []command {
	strip := &e.panes.timeline
	pane := &strip.pane
	st := &e.state
	showing := func(run func()) func() {
		return func() {
			strip.shown = true
			run()
		}
	}
	seekWork := func(toEnd bool) func() {
		return func() {
			frame, end := st.Project.WorkFrames()
			if toEnd {
				frame = end - 1
			}
			e.do(ui.Seek{Frame: frame})
		}
	}
	return []command{
		{name: "Timeline", keys: on(0, "K"), run: func() { strip.shown = !strip.shown },
			checked: func() bool { return strip.shown }},
		{name: "Curve editor", keys: on(shift, "K"), run: showing(pane.ToggleCurves), checked: pane.ShowsCurves},
		{name: "Next keyframe", keys: on(0, "."), divided: true, run: showing(func() { pane.Jump(st, 1) })},
		{name: "Previous keyframe", keys: on(0, ","), run: showing(func() { pane.Jump(st, -1) })},
		{name: "Reverse the keyframes", enabled: e.hasSelectedKeys, run: func() { pane.Reverse(st) }},
		{name: "Add a marker", keys: on(shift, "M"), divided: true, run: func() { timeline.AddMarker(st) }},
		{name: "Start the work range here", keys: on(0, "["), run: showing(func() { timeline.StartWorkRange(st) })},
		{name: "End the work range here", keys: on(0, "]"), run: showing(func() { timeline.EndWorkRange(st) })},
		{name: "Go to the start", keys: on(0, key.NamePageUp), run: seekWork(false)},
		{name: "Go to the end", keys: on(0, key.NamePageDown), run: seekWork(true)},
		{name: "Cache frames", divided: true, run: func() { e.do(ui.Cache{On: !st.Status.Caching}) },
			checked: func() bool { return st.Status.Caching }},
	}
}

// hasSelectedKeys reports whether keyframes are selected. Cut, Copy and Delete then act on those, and not on nodes.
func (e *editor) hasSelectedKeys() bool {
	return e.panes.timeline.shown && e.panes.timeline.pane.HasSelection(&e.state)
}

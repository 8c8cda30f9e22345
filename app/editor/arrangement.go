package editor

import (
	"fmt"
	"image"

	"gioui.org/io/key"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
)

const arrangementFile = "window.json"

// The limits on the size of window that is restored, in device-independent pixels.
var (
	smallestWindow = image.Pt(800, 500)
	largestWindow  = image.Pt(8192, 8192)
)

// paneLayout says which panes show, and how they divide the window.
type paneLayout struct {
	// These are the fractions of the splits in panes.
	Inspector float32 `json:"side"`
	Viewer    float32 `json:"top"`
	Narrow    float32 `json:"text"`
	Wide      float32 `json:"tall"`
	Timeline  float32 `json:"lanes"`
	Controls  float32 `json:"controls"`

	Tabs         bool `json:"code"`
	Tab          tab  `json:"tab"`
	ShowTimeline bool `json:"showTimeline"`
	ShowControls bool `json:"showControls"`
	Minimap      bool `json:"minimap"`
}

// layoutID stands for one of the saved layouts. Each suits one kind of work.
type layoutID int

const (
	buildLayout layoutID = iota
	animateLayout
	codeLayout
	performLayout
	layoutCount
)

var layoutNames = [layoutCount]string{"Build", "Animate", "Code", "Perform"}

// defaultLayout returns a layout as it is until the user changes it.
func defaultLayout(id layoutID) paneLayout {
	l := paneLayout{
		Inspector: 0.76, Viewer: 0.56, Narrow: 0.56, Wide: 0.44, Timeline: 0.45, Controls: 0.5, Minimap: true,
	}
	switch id {
	case animateLayout:
		l.Viewer = 0.42
		l.Timeline = 0.38
		l.ShowTimeline = true
	case codeLayout:
		l.Tabs = true
		l.Tab = codeTab
	case performLayout:
		l.Viewer = 0.68
		l.Tabs = true
		l.Tab = liveTab
		l.ShowControls = true
	}
	return l
}

// arrangement is the window's size and its layouts, which the next editor starts with.
type arrangement struct {
	Width  int `json:"width"` // in device-independent pixels
	Height int `json:"height"`

	paneLayout                         // the layout in use, as it is now
	Layout     layoutID                `json:"layout"`
	Layouts    [layoutCount]paneLayout `json:"layouts"` // each as it was when the user last left it

	ExamplesOffered bool `json:"examplesOffered"` // The gallery has opened by itself once.
}

func defaultArrangement() arrangement {
	a := arrangement{Width: 1280, Height: 720, paneLayout: defaultLayout(buildLayout)}
	for id := range layoutCount {
		a.Layouts[id] = defaultLayout(id)
	}
	return a
}

// loadArrangement returns the default in place of a file that cannot be read, since that loses no work.
func loadArrangement() arrangement {
	a := defaultArrangement()
	if settings.Read(arrangementFile, &a) != nil || a.Layout < 0 || a.Layout >= layoutCount {
		return defaultArrangement()
	}
	a.Width = min(max(a.Width, smallestWindow.X), largestWindow.X)
	a.Height = min(max(a.Height, smallestWindow.Y), largestWindow.Y)
	return a
}

// arrange divides the window as l says.
func (p *panes) arrange(l paneLayout) {
	p.inspectorSplit.fraction = l.Inspector
	p.viewerSplit.fraction = l.Viewer
	p.narrowSplit.fraction = l.Narrow
	p.wideSplit.fraction = l.Wide
	p.timelineSplit.fraction = l.Timeline
	animate := defaultLayout(animateLayout)
	p.curvesViewerSplit.fraction = min(l.Viewer, animate.Viewer)
	p.curvesTimelineSplit.fraction = min(l.Timeline, animate.Timeline)
	p.controlsSplit.fraction = l.Controls
	p.tabs.shown = l.Tabs
	p.tabs.current = min(max(l.Tab, 0), tab(len(tabNames)-1))
	p.timeline.shown = l.ShowTimeline
	p.showControls = l.ShowControls
	p.canvas.HideMinimap = !l.Minimap
}

// arranged returns how the window is divided now.
func (p *panes) arranged() paneLayout {
	return paneLayout{
		Inspector:    p.inspectorSplit.fraction,
		Viewer:       p.viewerSplit.fraction,
		Narrow:       p.narrowSplit.fraction,
		Wide:         p.wideSplit.fraction,
		Timeline:     p.timelineSplit.fraction,
		Controls:     p.controlsSplit.fraction,
		Tabs:         p.tabs.shown,
		Tab:          p.tabs.current,
		ShowTimeline: p.timeline.shown,
		ShowControls: p.showControls,
		Minimap:      !p.canvas.HideMinimap,
	}
}

// layoutCommand returns the command that switches to a layout. The one that is left keeps the user's changes.
func (p *panes) layoutCommand(id layoutID) command {
	return command{
		name:    layoutNames[id] + " layout",
		keys:    on(ctrl, key.Name(rune('1'+id))),
		global:  true,
		divided: id == buildLayout,
		checked: func() bool { return p.layoutID == id },
		run: func() {
			p.c.Blur()
			p.layouts[p.layoutID] = p.arranged()
			p.layoutID = id
			p.arrange(p.layouts[id])
			p.canvas.Reveal(p.state.Selection.IDs())
		},
	}
}

func (p *panes) resetLayout() { p.arrange(defaultLayout(p.layoutID)) }

// saveArrangement stores the arrangement if it has changed and no line is being dragged.
func (p *panes) saveArrangement() {
	for _, s := range [...]*split{
		&p.inspectorSplit, &p.viewerSplit, &p.narrowSplit, &p.wideSplit, &p.timelineSplit, &p.controlsSplit,
	} {
		if s.line.Held() {
			return
		}
	}
	p.store.save(arrangement{
		Width:      int(p.c.Metric.PxToDp(p.c.Window.Dx())),
		Height:     int(p.c.Metric.PxToDp(p.c.Window.Dy())),
		paneLayout: p.arranged(),
		Layout:     p.layoutID,
		Layouts:    p.layouts,

		ExamplesOffered: p.examplesOffered,
	})
}

// arrangementStore writes the arrangement to the settings.
type arrangementStore struct {
	writes task.Serial
	user   prompt.User
	saved  arrangement // as last written
}

// save writes a in the background. While a write is under way it does nothing, since a later frame will call it again.
func (s *arrangementStore) save(a arrangement) {
	if a == s.saved || s.writes.Busy() {
		return
	}
	s.saved = a
	s.writes.Start(func() func() {
		err := settings.Write(arrangementFile, a)
		return func() {
			if err != nil {
				s.user.Warn(fmt.Errorf("cannot remember the panes: %w", err))
			}
		}
	})
}

package editor

import (
	"fmt"
	"image"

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

// arrangement is the window's size and how it is divided, which the next editor starts with.
type arrangement struct {
	Width  int `json:"width"` // in device-independent pixels
	Height int `json:"height"`

	// These are the fractions of the splits in panes.
	Inspector float32 `json:"side"`
	Viewer    float32 `json:"top"`
	Narrow    float32 `json:"text"`
	Wide      float32 `json:"tall"`
	Timeline  float32 `json:"lanes"`

	Tabs    bool `json:"code"`
	Minimap bool `json:"minimap"`
}

var defaultArrangement = arrangement{
	Width: 1280, Height: 720,
	Inspector: 0.75, Viewer: 0.52, Narrow: 0.6, Wide: 0.44, Timeline: 0.45,
	Tabs: true, Minimap: true,
}

// loadArrangement returns the default in place of a file that cannot be read, since that loses no work.
func loadArrangement() arrangement {
	a := defaultArrangement
	if settings.Read(arrangementFile, &a) != nil {
		return defaultArrangement
	}
	a.Width = min(max(a.Width, smallestWindow.X), largestWindow.X)
	a.Height = min(max(a.Height, smallestWindow.Y), largestWindow.Y)
	return a
}

// arrange divides the window as a says. It does not resize the window.
func (p *panes) arrange(a arrangement) {
	p.inspectorSplit.fraction = a.Inspector
	p.viewerSplit.fraction = a.Viewer
	p.narrowSplit.fraction = a.Narrow
	p.wideSplit.fraction = a.Wide
	p.timelineSplit.fraction = a.Timeline
	p.tabs.shown = a.Tabs
	p.canvas.HideMinimap = !a.Minimap
}

// saveArrangement stores the arrangement if it has changed and no line is being dragged.
func (p *panes) saveArrangement() {
	for _, s := range [...]*split{&p.inspectorSplit, &p.viewerSplit, &p.narrowSplit, &p.wideSplit, &p.timelineSplit} {
		if s.line.Held() {
			return
		}
	}
	p.store.save(arrangement{
		Width:     int(p.c.Metric.PxToDp(p.c.Window.Dx())),
		Height:    int(p.c.Metric.PxToDp(p.c.Window.Dy())),
		Inspector: p.inspectorSplit.fraction,
		Viewer:    p.viewerSplit.fraction,
		Narrow:    p.narrowSplit.fraction,
		Wide:      p.wideSplit.fraction,
		Timeline:  p.timelineSplit.fraction,
		Tabs:      p.tabs.shown,
		Minimap:   !p.canvas.HideMinimap,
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

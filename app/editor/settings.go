package editor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/atomicfile"
)

const arrangementFile = "window.json"

var leastWindow = image.Pt(800, 500)

// arrangement is how the window was left.
type arrangement struct {
	Width   int     `json:"width"` // in device-independent pixels
	Height  int     `json:"height"`
	Side    float32 `json:"side"`
	Top     float32 `json:"top"`
	Text    float32 `json:"text"`
	Tall    float32 `json:"tall"`
	Lanes   float32 `json:"lanes"`
	Code    bool    `json:"code"`
	Minimap bool    `json:"minimap"`
}

var defaultArrangement = arrangement{Width: 1280, Height: 720, Side: 0.75, Top: 0.52, Text: 0.6, Tall: 0.44, Lanes: 0.45, Code: true, Minimap: true}

// loadArrangement gives the default in place of one that cannot be read, since that loses no work.
func loadArrangement() arrangement {
	a := defaultArrangement
	if readSetting(arrangementFile, &a) != nil {
		return defaultArrangement
	}
	const most = 8192
	a.Width, a.Height = min(max(a.Width, leastWindow.X), most), min(max(a.Height, leastWindow.Y), most)
	return a
}

func (e *editor) arrange(a arrangement) {
	p := &e.panes
	p.side.fraction, p.top.fraction, p.text.fraction, p.code, e.canvas.HideMap = a.Side, a.Top, a.Text, a.Code, !a.Minimap
	p.tall.fraction, p.lanes.fraction = a.Tall, a.Lanes
}

// followArrangement saves the arrangement when it has changed and no line is being dragged.
func (e *editor) followArrangement() {
	p, c := &e.panes, e.c
	now := arrangement{
		Width: int(c.Metric.PxToDp(c.Window.Dx())), Height: int(c.Metric.PxToDp(c.Window.Dy())),
		Side: p.side.fraction, Top: p.top.fraction, Text: p.text.fraction, Tall: p.tall.fraction, Lanes: p.lanes.fraction,
		Code: p.code, Minimap: !e.canvas.HideMap,
	}
	if now == p.saved || p.saving || p.side.line.Held() || p.top.line.Held() || p.text.line.Held() || p.tall.line.Held() || p.lanes.line.Held() {
		return
	}
	p.saved, p.saving = now, true
	e.tasks.start(func() func() {
		err := writeSetting(arrangementFile, now)
		return func() {
			if p.saving = false; err != nil {
				e.toast.refuse(fmt.Errorf("cannot remember the panes: %w", err))
			}
		}
	})
}

func settingPath(name string) (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "weft", name), err
}

// readSetting decodes a JSON file of the settings folder. It leaves into alone if there is none.
func readSetting[T any](name string, into *T) error {
	path, err := settingPath(name)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func writeSetting[T any](name string, v T) error {
	path, err := settingPath(name)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(v)
	})
}

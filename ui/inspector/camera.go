package inspector

import (
	"fmt"
	"image"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// cameraPicker chooses a camera by its name. The value is the camera's place in ui.State.Cameras.
type cameraPicker struct {
	dropdown widget.Dropdown
	asked    bool // The cameras have been asked for since the control was made.
	wasOpen  bool
}

// layout asks for the cameras when it is first shown and each time that its list opens, so one that has just been
// plugged in is there.
func (p *cameraPicker) layout(c *widget.Context, r image.Rectangle, st *ui.State, current int) (picked int, ok bool) {
	shown := widget.Item{Label: cameraName(st.Cameras, current), Checked: true}
	open := false
	picked, ok = p.dropdown.Layout(c, r, shown, func() (items []widget.Item) {
		open = true
		for i, name := range st.Cameras {
			items = append(items, widget.Item{Label: name, Checked: i == current})
		}
		if current < 0 || current >= len(st.Cameras) {
			items = append(items, shown)
		}
		return items
	})
	if !p.asked || open && !p.wasOpen {
		st.Do(ui.ListCameras{})
	}
	p.asked = true
	p.wasOpen = open
	return picked, ok && picked < len(st.Cameras)
}

func cameraName(cameras []string, number int) string {
	switch {
	case cameras == nil:
		return fmt.Sprintf("Camera %d", number)
	case number < 0 || number >= len(cameras):
		return fmt.Sprintf("Camera %d (not connected)", number)
	}
	return cameras[number]
}

package editor

import (
	"fmt"
	"image"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// engines lists the program's children that have opened the GPU.
func engines(program *exec.Cmd) []int {
	return slices.DeleteFunc(children(program.Process.Pid), func(pid int) bool {
		return !strings.Contains(read(fmt.Sprintf("/proc/%d/maps", pid)), "libvulkan")
	})
}

func TestOutputWindowOutlivesTheEngine(t *testing.T) {
	for _, way := range []string{"direct", asReadBack} {
		t.Run(way, func(t *testing.T) {
			dir := workspace(t, "search user\n//weft: @size(64, 36)\npaint().turn().write(o0)\nrender(o0)\n")
			reference := openIn(t, dir)
			viewer := reference.Find("Viewer")
			paint := reference.Find("paint1")
			d := newDesktop(t, "1600x720")
			onProjector := image.Pt(1440, 360)
			program := weft(t, d.env, reference.path("start.dsl"), "--library", reference.path("effects"))
			if way == asReadBack {
				program.Env = append(program.Env, asProgram+"="+asReadBack)
			}
			d.splitDisplays(image.Rect(0, 0, 1280, 720), image.Rect(1280, 0, 1600, 720))
			launch(t, program)
			d.await("the first picture", viewer, green)
			d.xdo(emptyCanvas, "key ctrl+shift+o")
			d.await("the output on the second display", onProjector, green)
			d.await("black above the picture", image.Pt(onProjector.X, 100), black)

			d.xdo(paint, "click 1 key p")
			d.await("the viewer to show another node", viewer, red)
			killed := engines(program)
			if len(killed) != 1 {
				t.Fatalf("the editor has the engines %v", killed)
			}
			check(t, syscall.Kill(killed[0], syscall.SIGKILL))
			d.xdo("key p")
			eventually(t, "a new engine to draw", func() bool {
				if !d.shows(onProjector, green) {
					t.Fatalf("the onProjector saw %v", d.pixel(onProjector))
				}
				now := engines(program)
				return len(now) == 1 && now[0] != killed[0] && d.shows(viewer, green)
			})

			d.xdo("key b")
			d.await("the blackout", onProjector, black)
			d.xdo("key b key space")
			d.await("the picture to come back", onProjector, green)
			d.xdo(reference.Find("turn1"), "click 1 key m")
			d.await("the new engine to follow an edit", onProjector, red)

			running := engines(program)
			d.xdo("key ctrl+shift+o")
			d.await("the window to go", onProjector, black)
			d.xdo("key m")
			d.await("the editor to go on", viewer, green)
			if now := engines(program); !slices.Equal(now, running) {
				t.Errorf("closing the window turned the engines %v into %v", running, now)
			}
		})
	}
}

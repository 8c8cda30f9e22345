package cli

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stream/pipewire"
)

type doctorCommand struct{}

func (*doctorCommand) Run(c *invocation) error {
	lib, err := project.OpenLibrary(c.libraries)
	if err != nil {
		return err
	}
	cat := lib.Catalog()
	printTopic(c.Stdout, "effects", fmt.Sprintf("%d loaded, %d set aside", len(cat.All()), len(cat.Faulty())))
	if dir, err := library.UserDir(); err == nil {
		printTopic(c.Stdout, "your effects", dir)
	}
	for _, id := range cat.Faulty() {
		printTopic(c.Stdout, "set aside", string(id)+"; weft check says why")
	}
	printTopic(c.Stdout, "video", describeVideo())
	printTopic(c.Stdout, "cameras", describeCameras()...)
	printTopic(c.Stdout, "PipeWire", describePipeWire()...)
	printTopic(c.Stdout, "MIDI", describeMIDI(live.System().MIDI)...)
	return printAdapters(c)
}

// printTopic prints a topic's name in one column and its lines in the next. A topic with no lines has "none".
func printTopic(w io.Writer, topic string, lines ...string) {
	if len(lines) == 0 {
		lines = []string{"none"}
	}
	for _, line := range lines {
		fmt.Fprintf(w, "%-14s%s\n", topic, line)
		topic = ""
	}
}

// printAdapters prints the adapter in use, and then every adapter with the number that chooses it.
func printAdapters(c *invocation) error {
	process, err := c.startEngine()
	if err != nil {
		return err
	}
	defer process.Kill()
	opened, err := process.Open()
	if err != nil {
		return err
	}
	printTopic(c.Stdout, "adapter", opened.Adapter.String())
	adapters, err := process.Adapters()
	if err != nil {
		return err
	}
	lines := make([]string, len(adapters))
	for i, adapter := range adapters {
		lines[i] = fmt.Sprintf("%d: %s", i, adapter)
		if adapter == opened.Adapter {
			lines[i] += " (in use)"
		}
	}
	printTopic(c.Stdout, "all adapters", lines...)
	return nil
}

// describeVideo says what is missing, if anything, to read and write video.
func describeVideo() string {
	unwritable, err := export.Unwritable()
	if err != nil {
		return err.Error()
	}
	if _, err := exec.LookPath("ffprobe"); err != nil {
		return "cannot be read without ffprobe, which comes with ffmpeg, on the PATH"
	}
	if unwritable != nil {
		return "this build of ffmpeg cannot write " + strings.Join(unwritable, " or ")
	}
	return "ffmpeg reads it, and writes every format"
}

// describeCameras lists the cameras with their numbers, or says why they cannot be listed.
func describeCameras() []string {
	names, err := media.Cameras(context.Background())
	if err != nil {
		return []string{err.Error()}
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%d: %s", i, name)
	}
	return names
}

// describePipeWire lists the addresses of the video sources, or says why they cannot be listed.
func describePipeWire() []string {
	names, err := pipewire.Sources()
	if err != nil {
		return []string{err.Error()}
	}
	for i, name := range names {
		names[i] = "pipewire:" + name
	}
	return names
}

// describeMIDI lists the MIDI inputs, or says why they cannot be listed.
func describeMIDI(driver live.MIDIDriver) []string {
	ports, err := driver.Ports()
	if err != nil {
		return []string{strings.TrimPrefix(err.Error(), "MIDI is ")}
	}
	var names []string
	for _, port := range ports {
		names = append(names, port.Name)
	}
	return names
}

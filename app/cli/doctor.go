package cli

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/export"
)

type doctorCommand struct{}

func (*doctorCommand) Run(c *invocation) error {
	lib, err := project.OpenLibrary(c.libraries)
	if err != nil {
		return err
	}
	cat := lib.Catalog()
	fmt.Fprintf(c.Stdout, "effects       %d loaded, %d set aside\n", len(cat.All()), len(cat.Faulty()))
	if dir, err := library.UserDir(); err == nil {
		fmt.Fprintf(c.Stdout, "your effects  %s\n", dir)
	}
	for _, id := range cat.Faulty() {
		fmt.Fprintf(c.Stdout, "set aside     %s; weft check says why\n", id)
	}
	fmt.Fprintf(c.Stdout, "video         %s\n", describeVideo())
	process, err := c.startEngine()
	if err != nil {
		return err
	}
	defer process.Kill()
	reply, err := process.Open()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Stdout, "adapter       %s\n", reply.Adapter)
	return err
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

package effectcode

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/weft/weft/app/editor/prompt"
)

// editorVariable, in the environment, is the command that opens a file, such as "code --reuse-window".
const editorVariable = "WEFT_EDITOR"

// startUp is how long an editor has to fail before it is taken to have opened.
const startUp = 2 * time.Second

var errReadOnly = errors.New("this effect is read-only; Effect > Edit a copy makes one of your own")

// OpenOutside opens the first file of the effect that the pane shows, which is its shader, in the user's own editor.
func (c *Controller) OpenOutside() {
	origin, _ := c.config.Session.Libraries.Current().Origin(c.Shown())
	c.config.Tasks.Start(func() func() {
		files, _ := origin.Files() // An effect that cannot be read has no files.
		return func() {
			if len(files) == 0 || files[0].Disk == "" {
				c.config.Dialogs.Warn(errReadOnly)
				return
			}
			c.openOutside(files[0].Disk)
		}
	})
}

// openOutside waits for any save under way, so that the other editor reads the saved text.
func (c *Controller) openOutside(path string) {
	work := func() func() {
		err := runEditor(path)
		return func() {
			if err != nil {
				c.config.Dialogs.Ask(prompt.Failure("Cannot open your editor", err))
			}
		}
	}
	c.writes.WhenIdle(func() { c.config.Tasks.Start(work) })
}

// editorCommand returns the command that opens a text file.
// It never asks Windows what opens the file, since that would run a stranger's definition.js.
func editorCommand() []string {
	text := strings.TrimSpace(os.Getenv(editorVariable))
	if _, err := exec.LookPath(text); err == nil {
		return []string{text} // The whole text is a path, which may have spaces in it.
	}
	switch {
	case text != "":
		return strings.Fields(text)
	case runtime.GOOS == "windows":
		return []string{"notepad"}
	case runtime.GOOS == "darwin":
		return []string{"open", "-t"}
	}
	return []string{"xdg-open"}
}

func runEditor(path string) error {
	words := editorCommand()
	ended := make(chan error, 1)
	go func() { ended <- exec.Command(words[0], append(words[1:], path)...).Run() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("cannot open %s with %s: %w; set %s to your editor's command",
				path, words[0], err, editorVariable)
		}
	case <-time.After(startUp):
	}
	return nil
}

package workshop

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// editorVariable, in the environment, is the command that opens a file, such as "code --reuse-window".
const editorVariable = "WEFT_EDITOR"

// startUp is how long an editor has to fail before it is taken to have opened.
const startUp = 2 * time.Second

// editorCommand never asks Windows what opens the file, since that would run a stranger's definition.js.
func editorCommand() []string {
	text := strings.TrimSpace(os.Getenv(editorVariable))
	if _, err := exec.LookPath(text); err == nil {
		return []string{text} // a path that may have spaces in it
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

func openOutside(path string) error {
	words := editorCommand()
	ended := make(chan error, 1)
	go func() { ended <- exec.Command(words[0], append(words[1:], path)...).Run() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("cannot open %s with %s: %w; set %s to your editor's command", path, words[0], err, editorVariable)
		}
	case <-time.After(startUp):
	}
	return nil
}

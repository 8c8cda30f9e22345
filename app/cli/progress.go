package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/weft/weft/runtime/export"
)

const (
	progressInterval = 100 * time.Millisecond
	progressBarWidth = 20 // in characters
	defaultColumns   = 80 // for a terminal that does not report its width
)

// terminalWidth returns the columns of w, if it is a terminal.
func terminalWidth(w io.Writer) (columns int, ok bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	return cmp.Or(columns, defaultColumns), err == nil
}

// progressLine shows an export's progress on one line of a terminal, which it leaves blank at the end.
type progressLine struct {
	c     *invocation
	width int
	shown time.Time
}

func (l *progressLine) show(p export.Progress) {
	if p.Total != 1 && time.Since(l.shown) >= progressInterval {
		l.shown = time.Now()
		l.print(describeProgress(p))
	}
}

func describeProgress(p export.Progress) string {
	if p.Total == 0 {
		return fmt.Sprintf("%d frames", p.Done)
	}
	bar := strings.Repeat("#", p.Done*progressBarWidth/p.Total)
	text := fmt.Sprintf("[%-*s] %d of %d frames", progressBarWidth, bar, p.Done, p.Total)
	if p.Left > 0 {
		text += fmt.Sprintf(", %v left", max(p.Left.Round(time.Second), time.Second))
	}
	return text
}

func (l *progressLine) erase() {
	if !l.shown.IsZero() {
		l.print("")
	}
}

func (l *progressLine) print(text string) {
	l.c.stderrLock.Lock()
	defer l.c.stderrLock.Unlock()
	fmt.Fprintf(l.c.Stderr, "\r%-*.*s\r", l.width-1, l.width-1, text)
}

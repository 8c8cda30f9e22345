package media

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// FFmpegLog takes what ffmpeg or ffprobe writes to standard error, and finds the reason for a failure in it.
// The program must run with "-v error", or with "-v level+warning", which marks the lines that are only warnings.
//
// The cause of a failure is logged first. Each layer above then adds a line that says only that it failed too.
type FFmpegLog struct {
	partial []byte   // the start of a line that has not ended
	causes  []string // the first errors
	last    string
	cutOff  bool
}

// maxCauses allows for a harmless complaint before the real cause.
const maxCauses = 2

var (
	// logPrefix matches the component and level that begin a line, and the input's name, which the caller knows.
	logPrefix = regexp.MustCompile(`^(\[[^\]]*\] ?)*((sub)?file[:,].*: )?`)
	// consequence matches the lines that follow from an earlier error and add nothing to it.
	consequence = regexp.MustCompile(`^(Error (opening (in|out)put|(re)?initializing|sending frames|` +
		`while (filtering|processing|opening enc)|marking filters)|Failed to (inject|configure)|` +
		`Could not open encoder|Conversion failed|` +
		`Task finished|Terminating thread|Nothing was written|Last message repeated)`)
)

// Write never fails.
func (l *FFmpegLog) Write(text []byte) (int, error) {
	l.partial = append(l.partial, text...)
	for {
		line, rest, found := bytes.Cut(l.partial, []byte("\n"))
		if !found {
			return len(text), nil
		}
		l.partial = rest
		l.take(string(line))
	}
}

func (l *FFmpegLog) take(line string) {
	line = strings.TrimSpace(line)
	prefix := logPrefix.FindString(line)
	message := strings.TrimSuffix(line[len(prefix):], ".")
	if message == "" || strings.Contains(prefix, "[warning]") {
		return
	}
	l.last = message
	l.cutOff = l.cutOff || strings.Contains(line, "Error writing trailer") ||
		strings.Contains(line, "Error closing file")
	if len(l.causes) < maxCauses && !consequence.MatchString(message) && !slices.Contains(l.causes, message) {
		l.causes = append(l.causes, message)
	}
}

// FailedToFinish reports whether ffmpeg could not finish its file. Some versions exit with a status of 0 all the same,
// as when the disk fills.
func (l *FFmpegLog) FailedToFinish() bool { return l.cutOff }

// Reason returns why the program failed, or "" if it logged no error. The program must have ended.
func (l *FFmpegLog) Reason() string {
	if len(l.partial) > 0 {
		l.take(string(l.partial))
		l.partial = nil
	}
	return cmp.Or(strings.Join(l.causes, "; "), l.last)
}

// explain words the failure of a program that was to read a file.
func (l *FFmpegLog) explain(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		_, advice := FindFFmpeg()
		return cmp.Or(advice, errors.New("video needs the ffprobe program, which comes with ffmpeg, on the PATH"))
	}
	return fmt.Errorf("ffmpeg cannot read it (%s)", cmp.Or(l.Reason(), err.Error()))
}

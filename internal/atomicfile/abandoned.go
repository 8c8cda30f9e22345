package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A process that is killed cannot remove its temporary files. The name of each one therefore says which process on
// which computer wrote it, and the next process that writes to the folder removes those whose process has ended.

const (
	// foreignAge is the age at which a temporary file is removed if it does not come from this computer, so that its
	// process cannot be checked. That happens when several computers render to one folder.
	foreignAge = 7 * 24 * time.Hour
	// sweepInterval is the least time between two searches of one folder. Without it, a sequence would search its
	// folder once for each frame.
	sweepInterval = time.Minute
)

// tempNames matches the name of a temporary file. Its groups are the computer and the process ID, if the name has them.
var tempNames = regexp.MustCompile(`^\.weft-(?:([0-9a-f]{8})-(\d+)-)?[A-Z2-7]{12}\.tmp$`)

func newTempName() string {
	return fmt.Sprintf(".weft-%s-%d-%s.tmp", computer(), os.Getpid(), rand.Text()[:12])
}

// computer identifies the set of processes that this process can see. The host name alone does not do that,
// because containers may share one.
var computer = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid") // Only Linux has it.
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(host+namespace)))
})

// sweeps holds the time at which each folder was last searched.
var sweeps = struct {
	sync.Mutex
	last map[string]time.Time
}{last: map[string]time.Time{}}

func isSweepDue(dir string) bool {
	sweeps.Lock()
	defer sweeps.Unlock()
	due := time.Since(sweeps.last[dir]) >= sweepInterval
	if due {
		sweeps.last[dir] = time.Now()
	}
	return due
}

// removeAbandoned removes the temporary files in a folder that no process will finish.
// It ignores failures, because a file that is left behind does no harm.
func removeAbandoned(dir string) {
	if !isSweepDue(dir) {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type().IsRegular() && isAbandoned(entry) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func isAbandoned(entry fs.DirEntry) bool {
	match := tempNames.FindStringSubmatch(entry.Name())
	if match == nil {
		return false
	}
	if pid, err := strconv.Atoi(match[2]); err == nil && match[1] == computer() {
		return hasEnded(pid) // The age does not matter, because a render may keep its files for weeks.
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > foreignAge
}

// hasEnded reports whether this computer certainly has no process with that ID.
func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid) // On Windows, this fails if there is no such process.
	if err != nil {
		return !errors.Is(err, fs.ErrPermission)
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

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

// A process that is killed cannot remove its drafts. So a draft's name says which process on which computer
// wrote it, and whoever next writes to that folder removes the drafts of processes that have ended.

const (
	// foreignAge is the age at which a draft is removed even if its process cannot be asked about, as when
	// several computers render to one folder.
	foreignAge = 7 * 24 * time.Hour
	// sweepInterval is the least time between two searches of one folder, so that a sequence costs one and not one a frame.
	sweepInterval = time.Minute
)

// draftNames matches the name of a draft. Its groups are the computer and the process ID, if the name has them.
var draftNames = regexp.MustCompile(`^\.weft-(?:([0-9a-f]{8})-(\d+)-)?[A-Z2-7]{12}\.tmp$`)

func newDraftName() string {
	return fmt.Sprintf(".weft-%s-%d-%s.tmp", computer(), os.Getpid(), rand.Text()[:12])
}

// computer identifies the set of processes that this one can see, since containers may share a host name.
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

// removeAbandoned removes the drafts in a folder that no process will finish. It only tidies, so it ignores failures.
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
	match := draftNames.FindStringSubmatch(entry.Name())
	if match == nil {
		return false
	}
	if pid, err := strconv.Atoi(match[2]); err == nil && match[1] == computer() && hasEnded(pid) {
		return true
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

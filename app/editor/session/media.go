package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/media"
)

// mediaPause is the least time between two searches for missing files, so that a drag does not search on every frame.
// It is also how long a file must stay unchanged before it is read again.
const mediaPause = 100 * time.Millisecond

// Media follows the files that the document names: which of them are missing, and when they change.
type Media struct {
	tasks *task.Queue
	user  prompt.User

	searched  *graph.Document // whose files were last searched for; nil to search again
	searching bool
	missing   map[string]bool

	watched []string
	watcher task.Watcher
	changes int
}

// Missing returns the paths that the document names and the disk lacks. It is nil until the first search has ended.
func (m *Media) Missing() map[string]bool { return m.missing }

// Changes counts the times that the files have changed.
func (m *Media) Changes() int { return m.changes }

// Recheck makes the next Follow search again, for when a file may have come or gone.
func (m *Media) Recheck() { m.searched = nil }

// Follow takes in the document as it is now. Call it for each frame.
func (m *Media) Follow(doc *graph.Document) {
	if m.searching || m.searched == doc {
		return
	}
	m.searched = doc
	m.searching = true
	m.tasks.Go(func() {
		missing := map[string]bool{}
		for _, ref := range doc.MissingFiles() {
			missing[ref.Path] = true
		}
		var paths []string
		for _, ref := range doc.Files() {
			paths = append(paths, ref.Path)
		}
		m.tasks.Post(func() {
			m.missing = missing
			m.watch(paths)
		})
		time.AfterFunc(mediaPause, func() { m.tasks.Post(func() { m.searching = false }) })
	})
}

// watch counts each change to the files at paths, in place of any others.
func (m *Media) watch(paths []string) {
	if slices.Equal(paths, m.watched) {
		return
	}
	m.watched = paths
	m.watcher.Stop()
	if len(paths) == 0 {
		return
	}
	changed := func() {
		m.changes++
		m.Recheck()
	}
	m.watcher.Start(m.tasks, func(ctx context.Context, post func(func())) {
		for ctx.Err() == nil {
			if err := awaitChange(ctx, paths, func() { post(changed) }); err != nil {
				post(func() { m.user.Warn(fmt.Errorf("changes to media files will not show: %w", err)) })
				return
			}
		}
	})
}

// awaitChange returns once a file has changed and come to rest, or ctx is done. It calls watching as soon as no later
// change can be missed, which is the moment to read the files again.
func awaitChange(ctx context.Context, paths []string, watching func()) error {
	files := filesAt(paths)
	touched := make(chan struct{}, 1)
	stop, err := library.WatchFiles(files, func() {
		select {
		case touched <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return err
	}
	defer stop()
	watching()

	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-touched:
			rested = time.After(mediaPause)
		case <-rested:
			return nil
		case <-ticker.C: // No notification tells of a new frame in a sequence, or of a folder that comes or goes.
			if !slices.Equal(files, filesAt(paths)) {
				return nil
			}
		}
	}
}

// filesAt lists the files that exist, with each frame of a sequence and all that a model needs.
func filesAt(paths []string) (files []string) {
	for _, path := range paths {
		if found, err := numbered.Files(path); err == nil {
			files = append(files, found...)
			files = append(files, media.Companions(path)...)
		}
	}
	return files
}

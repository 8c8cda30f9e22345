package media

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/cachedir"
)

const (
	// indexFormat is raised whenever an index would be built or stored differently.
	indexFormat = 3
	// maxIndexFolderBytes bounds the indexes on disk. Those that were used longest ago go first.
	maxIndexFolderBytes = 64 << 20
)

// indexes keeps the latest in memory, up to a total of pictures.
var indexes = cache[string, *videoIndex]{
	budget: 4 << 20,
	cost:   func(x *videoIndex) int { return len(x.Timeline.Starts) },
}

// indexJob finds or builds one index, for all the clips that are waiting for it.
type indexJob struct {
	key     string
	waiting int // guarded by indexJobs
	cancel  context.CancelFunc
	done    chan struct{}
	index   *videoIndex
	err     error
}

var indexJobs = struct {
	sync.Mutex
	byKey map[string]*indexJob
}{byKey: map[string]*indexJob{}}

// indexKey names the index of this version of the file.
func (s Source) indexKey() string {
	path, _ := filepath.Abs(s.Path) // It fails only if the file cannot be read either.
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %q %s %v", indexFormat, path, s.Version, s.Video)))
}

// startIndexing starts the job for the source's index, or joins it. The caller must leave it.
func (s Source) startIndexing() *indexJob {
	indexJobs.Lock()
	defer indexJobs.Unlock()
	key := s.indexKey()
	job := indexJobs.byKey[key]
	if job == nil {
		ctx, cancel := context.WithCancel(context.Background())
		job = &indexJob{key: key, cancel: cancel, done: make(chan struct{})}
		indexJobs.byKey[key] = job
		go func() {
			defer close(job.done)
			job.index, job.err = indexes.get(key, func() (*videoIndex, error) { return s.loadOrBuildIndex(ctx, key) })
		}()
	}
	job.waiting++
	return job
}

// leave stops the job if no other clip is waiting for it.
func (job *indexJob) leave() {
	indexJobs.Lock()
	defer indexJobs.Unlock()
	job.waiting--
	if job.waiting == 0 {
		job.cancel()
		<-job.done
		delete(indexJobs.byKey, job.key)
	}
}

// indexPath returns where an index is stored. It reports false if the user has no folder for caches.
func indexPath(key string) (string, bool) {
	folder, err := os.UserCacheDir()
	return filepath.Join(folder, "weft", "video", key+".index"), err == nil
}

func (s Source) loadOrBuildIndex(ctx context.Context, key string) (*videoIndex, error) {
	path, hasCache := indexPath(key)
	if hasCache {
		if index, err := readIndex(path); err == nil {
			return index, nil
		}
	}
	index, err := s.buildIndex(ctx)
	if changed := s.checkUnchanged(); changed != nil {
		return nil, changed
	}
	if err == nil && hasCache && writeIndex(path, index) == nil {
		cachedir.Trim(filepath.Dir(path), cachedir.Limits{Bytes: maxIndexFolderBytes})
	}
	return index, err
}

// readIndex fails for a damaged file, which gzip's checksum finds.
func readIndex(path string) (*videoIndex, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var index videoIndex
	if err := gob.NewDecoder(unpacked).Decode(&index); err != nil {
		return nil, err
	}
	if _, err := io.Copy(io.Discard, unpacked); err != nil {
		return nil, err
	}
	cachedir.Touch(path)
	return &index, nil
}

func writeIndex(path string, index *videoIndex) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // It fails only for an unknown level.
		if err := gob.NewEncoder(packed).Encode(index); err != nil {
			return err
		}
		return packed.Close()
	})
}

package session

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph/store"
)

// TestNoSequenceLosesAVersionUnasked has two windows and another program work on one file, with crashes and random
// answers. After each step, every version that a window or the file held must still be somewhere, unless the user has
// given it up or has built on it.
func TestNoSequenceLosesAVersionUnasked(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := &scenario{folder: newFolder(t), random: rand.New(rand.NewPCG(seed, 0)), last: 1, parent: map[int]int{}}
			s.windows = [2]*window{s.open("a.weft"), s.open("a.weft")}
			for range 120 {
				s.step()
			}
		})
	}
}

// scenario is the state of one random sequence.
type scenario struct {
	folder
	random  *rand.Rand
	windows [2]*window
	last    int         // the newest version
	parent  map[int]int // for each version that is an edit, the version that was edited
	log     []string
}

func (s *scenario) step() {
	i := s.random.IntN(len(s.windows))
	w := s.windows[i]
	atStake := []int{s.windows[0].shown(), s.windows[1].shown(), s.version("a.weft")}
	givenUp := []int{0}
	action := s.act(i, &givenUp)
	s.log = append(s.log, fmt.Sprintf("window %d on %d, file %d: %s", i, w.shown(), atStake[2], action))

	kept := []int{s.windows[0].shown(), s.windows[1].shown(), s.version("a.weft"), s.version("copy.weft")}
	kept = append(kept, s.draftVersions()...)
	for _, version := range atStake {
		survives := func(other int) bool { return s.descends(other, version) }
		if !slices.Contains(givenUp, version) && !slices.ContainsFunc(kept, survives) {
			s.t.Fatalf("version %d was lost after:\n%s", version, strings.Join(s.log, "\n"))
		}
	}
}

// act does something at random in or around a window, and adds to givenUp what may be lost by it.
func (s *scenario) act(i int, givenUp *[]int) (action string) {
	w := s.windows[i]
	defer func() {
		if w.left {
			must(s.t, w.Close())
			s.reopen(i)
		}
	}()
	switch choice := s.random.IntN(10); {
	case choice == 0:
		*givenUp = append(*givenUp, s.version("a.weft")) // Weft cannot keep what another program overwrites.
		s.last++
		s.put("a.weft", s.last)
		return "another program writes"
	case choice == 1:
		*givenUp = append(*givenUp, s.version("a.weft"))
		_ = os.Remove(s.path("a.weft")) // It may be gone already.
		return "another program deletes"
	case choice == 2 && len(w.questions) == 0:
		w.File.check() // A poll has come since the last change.
		w.crash()
		s.reopen(i)
		return "crash"
	case w.saveAs != nil:
		*givenUp = append(*givenUp, s.version("copy.weft"))
		w.chooseFile("copy.weft")
		return "save as copy.weft"
	case len(w.questions) > 0:
		return s.answerAtRandom(w, givenUp)
	case choice < 5:
		s.last++
		s.parent[s.last] = w.shown()
		w.edit(s.last)
		return "edit"
	case choice < 7 && w.File.Name() == "a.weft":
		w.save()
		return "save"
	case choice < 8:
		w.Open(s.path("a.weft"))
		w.settle()
		return "open"
	}
	w.quit()
	return "quit"
}

func (s *scenario) answerAtRandom(w *window, givenUp *[]int) string {
	q := w.questions[0]
	label := q.Answers[s.random.IntN(len(q.Answers))].Label
	switch {
	case label == "Replace":
		*givenUp = append(*givenUp, s.version(w.File.Name()))
	case label == "Discard" && strings.HasPrefix(q.Title, saveChanges):
		*givenUp = append(*givenUp, w.shown())
	case label == "Discard":
		label = "Ask next time" // The question does not say which version the draft holds.
	}
	w.answer(q.Title, label)
	return q.Title + " " + label
}

// reopen starts another window in place of one that has ended.
func (s *scenario) reopen(i int) {
	if s.version("a.weft") == 0 {
		s.last++
		s.put("a.weft", s.last)
	}
	s.windows[i] = s.open("a.weft")
}

// descends reports whether a version is the ancestor itself, or was made from it by edits.
func (s *scenario) descends(version, ancestor int) bool {
	for version != ancestor && version != 0 {
		version = s.parent[version]
	}
	return version == ancestor
}

// draftVersions returns the versions in the drafts on disk, including those that a window holds the lock of.
func (s *scenario) draftVersions() (versions []int) {
	copies := s.t.TempDir()
	for i, file := range s.draftFiles() {
		if data, err := os.ReadFile(file); err == nil { // A window may have just removed its own.
			must(s.t, os.WriteFile(fmt.Sprintf("%s/%d.draft", copies, i), data, 0o600))
		}
	}
	drafts, err := store.Recover(copies)
	must(s.t, err)
	for _, draft := range drafts {
		versions = append(versions, int(draft.Doc.Loop))
		must(s.t, draft.Discard())
	}
	return versions
}

package session

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/library"
)

// SaveComponent writes one of the project's components to the library dir, and from then on follows that file.
// If dir is "", it writes where project.ComponentPath says. It asks before it replaces a file.
func (s *Session) SaveComponent(id effects.ID, dir string) {
	lib := s.Libraries.Current()
	whileOpen := s.whileOpen()
	s.config.Tasks.Start(func() func() {
		path, err := project.ComponentPath(lib, id, dir)
		_, statErr := os.Lstat(path)
		write := func() { whileOpen(func() { writeComponent(s, id, path, dir) }) }
		return func() {
			switch {
			case err != nil:
				s.config.User.Ask(prompt.Failure("Cannot save "+string(id), err))
			case statErr != nil:
				write()
			default:
				s.config.User.Ask(prompt.Question{
					Title:   "Replace " + id.Func() + " in its library?",
					Text:    "Every project that uses " + path + " will change with it.",
					Answers: []prompt.Answer{prompt.Cancel, {Label: "Replace", Then: write}},
				})
			}
		}
	})
}

func writeComponent(s *Session, id effects.ID, path, dir string) {
	doc := s.Doc()
	catalog := s.Libraries.Catalog()
	opened := s.projects
	s.writes.Start(func() func() {
		err := project.SaveComponent(path, doc, catalog, id)
		follow := graph.LinkComponent{Component: id}
		link := graph.Batch{Name: follow.Label(), Edits: []graph.Edit{follow}}
		if dir != "" && !isInLibraries(path, doc.Libraries) {
			link.Edits = append(link.Edits, graph.AddLibrary{Dir: filepath.Dir(filepath.Dir(path))})
		}
		return func() {
			if err != nil {
				s.config.User.Ask(prompt.Failure("Cannot save "+string(id), err))
				return
			}
			// If the component has been edited meanwhile, the project keeps its own version.
			if s.projects == opened && s.Doc().Components[id] == doc.Components[id] {
				s.Edit(link)
			}
			s.config.User.Inform("Saved " + string(id) + " in " + filepath.Dir(path))
		}
	})
}

// isInLibraries reports whether a file lies in one of some libraries, or among the user's own effects.
func isInLibraries(path string, libraries graph.Libraries) bool {
	dirs := libraries.Dirs()
	if own, err := library.UserDir(); err == nil {
		dirs = append(dirs, own)
	}
	holds := func(dir string) bool { return filetree.Within(filetree.Real(path), filetree.Real(dir)) }
	return slices.ContainsFunc(dirs, holds)
}

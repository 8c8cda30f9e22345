package session

import (
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/graph"
)

// consent is the work that the user has agreed to lose. It covers nothing that is done after they answer.
type consent struct {
	doc     *graph.Document
	program string // text in the DSL pane
}

// ConfirmLeave calls then once the user has saved their work or given it up.
func (s *Session) ConfirmLeave(then func()) {
	s.confirmLeave(consent{}, func(consent) { then() })
}

// confirmLeave asks about each piece of work that would be lost and that given does not cover. It starts again after
// every answer, because the disk may change while a question is open.
func (s *Session) confirmLeave(given consent, then func(consent)) {
	s.writes.WhenIdle(func() {
		s.File.check()
		program := s.config.Program.Unapplied()
		switch {
		case s.Unsaved() && s.Doc() != given.doc:
			s.askSave(given, then)
		case program != "" && program != given.program:
			s.askApply(given, then)
		default:
			then(given)
		}
	})
}

func (s *Session) askSave(given consent, then func(consent)) {
	text := "If you discard them, they cannot be brought back."
	if s.Doc() == s.File.saved {
		text = "Another program has changed or removed the file, so the version that is open here is the only copy. " +
			"If you discard it, it cannot be brought back."
	}
	program := s.config.Program.Unapplied()
	if program != "" {
		text += " Text in the DSL pane that has not been applied is not saved."
	}
	asked := s.projects
	discard := func() {
		if s.projects == asked {
			// A MIDI clock may edit the document while the question is open, so the answer covers it as it is now.
			given = consent{s.Doc(), program}
		}
		s.confirmLeave(given, then)
	}
	save := func() { s.Save(func() { s.confirmLeave(given, then) }) }
	s.config.User.Ask(prompt.Question{
		Title:   "Save the changes to " + s.File.Name() + "?",
		Text:    text,
		Answers: []prompt.Answer{prompt.Cancel, {Label: "Discard", Then: discard}, {Label: "Save", Then: save}},
	})
}

func (s *Session) askApply(given consent, then func(consent)) {
	program := s.config.Program.Unapplied()
	discard := func() { s.confirmLeave(consent{given.doc, program}, then) }
	apply := func() {
		s.config.Program.Apply()
		if s.config.Program.Unapplied() == "" {
			s.confirmLeave(given, then)
		}
	}
	s.config.User.Ask(prompt.Question{
		Title:   "Apply the text in the DSL pane?",
		Text:    "If you discard it, it cannot be brought back.",
		Answers: []prompt.Answer{prompt.Cancel, {Label: "Discard", Then: discard}, {Label: "Apply", Then: apply}},
	})
}

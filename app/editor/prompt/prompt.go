// Package prompt describes what the editor asks and tells its user. It draws nothing, so code that uses it can be
// tested without a window.
package prompt

import (
	"errors"

	"github.com/weft/weft/internal/diag"
)

// User is the person at the editor. No method waits for them.
type User interface {
	// Ask puts a question, after any that are still open.
	Ask(Question)
	// Inform shows for a moment that something has worked.
	Inform(text string)
	// Warn shows for a moment why something was refused or went wrong.
	Warn(reason error)
}

// Question stops the editor until it is answered. Escape gives the first answer, and Enter gives the last.
type Question struct {
	Title, Text string
	Notes       diag.List
	Answers     []Answer
}

// Answer is one of a Question's buttons.
type Answer struct {
	Label string
	Then  func() // may be nil
}

// Cancel is the answer that does nothing.
var Cancel = Answer{Label: "Cancel"}

var ok = Answer{Label: "OK"}

// Failure reports an error. The remedies, if there are any, are what the user can do about it at once.
func Failure(title string, err error, remedies ...Answer) Question {
	q := Question{Title: title, Text: err.Error(), Answers: []Answer{ok}}
	if errors.As(err, &q.Notes) {
		q.Text = "Nothing has changed."
	}
	if len(remedies) > 0 {
		q.Answers = append([]Answer{Cancel}, remedies...)
	}
	return q
}

// ShowNotes shows the notes on something that has worked, if there are any.
func ShowNotes(user User, title, text string, notes diag.List) {
	if len(notes) > 0 {
		user.Ask(Question{Title: title, Text: text, Notes: notes, Answers: []Answer{ok}})
	}
}

package effectcode

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/savefile"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/ui/code"
)

// Unsaved returns each file with typed text that is not on disk.
func (c *Controller) Unsaved() []code.UnsavedFile { return c.pane.Unsaved() }

// Saving reports whether a file is being written.
func (c *Controller) Saving() bool { return c.writes.Busy() }

// save writes a file, and calls then if that worked. It asks first if the file is not the version that the text
// started from.
func (c *Controller) save(file code.Save, then func()) { c.saveOver(file, checksum.Unknown, then) }

// saveOver is save once the user has agreed to replace the file whose bytes have the sum approved.
func (c *Controller) saveOver(file code.Save, approved checksum.Sum, then func()) {
	user := c.config.Dialogs
	name := filepath.Base(file.Disk)
	c.writes.WhenIdle(func() {
		base := c.pane.Base(file.Disk)
		c.writes.Start(func() func() {
			err := writeCode(file.Disk, file.Text, base, approved)
			return func() {
				changed, conflict := errors.AsType[*savefile.ChangedError](err)
				switch {
				case conflict:
					user.Ask(session.ReplaceQuestion(name, base, func() { c.saveOver(file, changed.Found, then) }))
				case err != nil:
					user.Ask(prompt.Failure("Cannot save "+name, err))
				default:
					c.pane.Saved(file)
					then()
				}
			}
		})
	})
}

// writeCode replaces the file at path if its text has the sum base, or its bytes have the sum approved.
// It keeps the file's style of line ending, and its byte order mark.
func writeCode(path, text string, base, approved checksum.Sum) error {
	const mark = "\ufeff"
	expected := []checksum.Sum{approved}
	old, _ := os.ReadFile(path) // If there is a file that cannot be read, savefile.Write does not expect it.
	if oldText, err := files.Decode(old); err == nil && checksum.Of(oldText) == base {
		expected = append(expected, checksum.Of(old))
	}
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(mark)) {
		text = mark + text
	}
	// The code pane has no Save as, so typed text must be able to go back into a folder that has been deleted.
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return savefile.Write(path, []byte(text), expected...)
}

// ConfirmQuit calls then once the user has saved what they typed, or given it up.
func (c *Controller) ConfirmQuit(then func()) {
	c.writes.WhenIdle(func() {
		unsaved := c.Unsaved()
		if len(unsaved) == 0 {
			then()
			return
		}
		text := "If you discard it, it cannot be brought back."
		for _, typed := range unsaved {
			text += "\n" + typed.File.Disk
		}
		save := func() { c.saveEach(unsaved, func() { c.ConfirmQuit(then) }) }
		c.config.Dialogs.Ask(prompt.Question{
			Title:   "Save the code that you typed?",
			Text:    text,
			Answers: []prompt.Answer{prompt.Cancel, {Label: "Discard", Then: then}, {Label: "Save", Then: save}},
		})
	})
}

// saveEach saves files one after another, and calls then if all were saved.
func (c *Controller) saveEach(unsaved []code.UnsavedFile, then func()) {
	if len(unsaved) == 0 {
		then()
		return
	}
	c.save(code.Save{Disk: unsaved[0].File.Disk, Text: unsaved[0].Text}, func() { c.saveEach(unsaved[1:], then) })
}

package gpu

import "strings"

// Error is a call that the library refused.
type Error struct {
	// Raw is the library's whole message, which for a shader holds a position in its code.
	Raw string
}

// Error gives the reasons on one line, without the headings and notes that the library puts around them.
func (e *Error) Error() string {
	_, causes, ok := strings.Cut(e.Raw, "Caused by:")
	if !ok {
		causes = e.Raw
	}
	var reasons []string
	for line := range strings.Lines(causes) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "In ") && !strings.HasPrefix(line, "note:") {
			reasons = append(reasons, line)
		}
	}
	return strings.Join(reasons, ": ")
}

// wrapError makes an *Error of an error of the binding. It returns nil for nil.
func wrapError(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Raw: err.Error()}
}

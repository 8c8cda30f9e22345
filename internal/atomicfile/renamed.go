package atomicfile

// NewDraft is the older name of NewTempFile.
func NewDraft(path string) (*TempFile, error) { return NewTempFile(path) }

// Blame is the older name of RewriteError.
func (temp *TempFile) Blame(err error) error { return temp.RewriteError(err) }

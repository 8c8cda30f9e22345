package diag

// Place puts in a file the findings that have no place of their own.
func (l List) Place(file string) {
	for i := range l {
		if l[i].Span.File == "" {
			l[i].Span = Span{File: file}
		}
	}
}

package wgsl

import "strings"

// Rename returns text with a new name in the place of each variable, function and type that has one of the old names,
// in any scope. Members and the words of attributes keep their names. The text must parse.
func Rename(text string, newNames map[string]string) string {
	var renamed strings.Builder
	tokens := lex(&File{}, text)
	done := 0
	inStruct, inWordAttribute := false, false
	previous := ""
	for i, t := range tokens[:len(tokens)-1] {
		inStruct = t.text == "struct" || inStruct && t.text != "}"
		takesWords := previous == "@" && (t.text == "builtin" || t.text == "interpolate")
		inWordAttribute = takesWords || inWordAttribute && t.text != ")"
		isMember := previous == "." || inStruct && tokens[i+1].text == ":"
		if name, ok := newNames[t.text]; ok && !isMember && !inWordAttribute && previous != "@" {
			renamed.WriteString(text[done:t.offset])
			renamed.WriteString(name)
			done = int(t.offset) + len(t.text)
		}
		previous = t.text
	}
	return renamed.String() + text[done:]
}

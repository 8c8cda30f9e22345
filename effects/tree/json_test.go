package tree

import (
	"strings"
	"testing"
)

func TestFieldsKeepTheirOrderAndPlaces(t *testing.T) {
	root, diags := ParseJSON("a.json", "{\"é\": 1, \"b\": [true],\n  \"é\": \"x\"}")
	if root == nil {
		t.Fatal(diags)
	}
	var fields []string
	for _, n := range root.Children {
		fields = append(fields, n.Span.String()+" "+n.Key+" "+n.Describe())
	}
	const want = `a.json:2:3 é "x"; a.json:1:10 b an array of 1`
	if got := strings.Join(fields, "; "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSyntaxErrorsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "1:1: the file is empty",
		"{\"a\": [1,\n]}":      "2:1: remove the comma after the last entry",
		"{\"a\": 1, // why\n}": "1:10: JSON has no comments",
		"```json\n{}\n```":     "1:1: remove the Markdown fence",
		`{"é": NaN}`:           "1:7: JSON holds only finite numbers",
		`{“a”: 1}`:             "1:2: replace the curly quotes with straight ones",
		`{"a" 1}`:              "1:6: ",
	} {
		_, diags := ParseJSON("", text)
		if len(diags) != 1 || diags[0].Span.String()+": "+diags[0].Hint != ":"+want {
			t.Errorf("%q gives %v, want %s", text, diags, want)
		}
	}
}

package shaderfile

import (
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
)

var headerStart = regexp.MustCompile(`/\*[\s*]*\{`)

// findHeader returns the offset of the first comment that holds a JSON object, unless the code comes before it.
func findHeader(text string) (start int, ok bool) {
	at := headerStart.FindStringIndex(text)
	if at == nil || strings.Contains(withoutComments(text[:at[0]]), "{") {
		return 0, false
	}
	return at[0], true
}

// headerParser reads JSON as people write it by hand. It allows comments, commas that are missing or spare, single
// quotes, keys without quotes, line breaks in strings, and numbers such as .5 and +1.
type headerParser struct {
	text   string
	at     int
	cursor *diag.Cursor
	budget tree.Budget
}

// parseHeader reads the ISF header that findHeader has found. It also returns the offset of the end of its JSON.
// An error is a diag.List.
func parseHeader(file, text string, start int) (root *tree.Node, end int, err error) {
	p := headerParser{text: text, at: start + strings.IndexByte(text[start:], '{'), cursor: diag.NewCursor(file, text)}
	root, err = p.value(0)
	return root, p.at, err
}

func (p *headerParser) expected(what string) error {
	return diag.List{diag.Errorf(p.cursor.Span(p.at), "syntax", "the ISF header needs %s here", what)}
}

// peek skips white space, commas and comments, and returns the next byte. At the end of the header it returns 0.
func (p *headerParser) peek() byte {
	for p.at < len(p.text) {
		rest := p.text[p.at:]
		if trimmed := strings.TrimLeft(rest, " \t\n\v\f,\u00a0"); len(trimmed) < len(rest) {
			p.at += len(rest) - len(trimmed)
		} else if length := commentLength(rest); length > 0 {
			p.at += length
		} else if strings.HasPrefix(rest, "*/") {
			break
		} else {
			return rest[0]
		}
	}
	return 0
}

func (p *headerParser) value(depth int) (*tree.Node, error) {
	first := p.peek()
	n := &tree.Node{Span: p.cursor.Span(p.at)}
	if err := p.budget.Spend(n.Span, depth); err != nil {
		return nil, err
	}
	var err error
	switch first {
	case '{':
		n.Kind = tree.Object
		err = p.children(n, '}', depth+1)
	case '[':
		n.Kind = tree.Array
		err = p.children(n, ']', depth+1)
	case '"', '\'':
		n.Kind = tree.String
		n.Text, err = p.quoted()
	default:
		err = p.word(n)
	}
	return n, err
}

// children reads the items of an array or the fields of an object. Keys are kept as they are written, even twice.
func (p *headerParser) children(n *tree.Node, closing byte, depth int) error {
	p.at++
	for p.peek() != closing {
		if next := p.peek(); next == 0 || next == '}' || next == ']' {
			return p.expected(strconv.Quote(string(closing)))
		}
		child, err := p.value(depth)
		if err != nil {
			return err
		}
		if n.Kind == tree.Object {
			child, err = p.field(child, depth)
			if err != nil {
				return err
			}
		}
		n.Children = append(n.Children, child)
	}
	p.at++
	return nil
}

func (p *headerParser) field(key *tree.Node, depth int) (*tree.Node, error) {
	if p.peek() != ':' {
		return nil, p.expected(`":"`)
	}
	p.at++
	value, err := p.value(depth)
	if err != nil {
		return nil, err
	}
	value.Key = key.Text
	value.Span = key.Span
	return value, nil
}

var controlEscapes = strings.NewReplacer("\n", `\n`, "\t", `\t`)

func (p *headerParser) quoted() (string, error) {
	mark := p.text[p.at]
	for end := p.at + 1; end < len(p.text); end++ {
		switch p.text[end] {
		case '\\':
			end++
		case mark:
			text := p.text[p.at+1 : end]
			p.at = end + 1
			if strings.Contains(text, `\`) {
				// A text with a wrong escape, such as a Windows path, stays as it is written.
				_ = json.Unmarshal([]byte(`"`+controlEscapes.Replace(text)+`"`), &text)
			}
			return text, nil
		}
	}
	return "", p.expected("a string that ends")
}

// word reads a value that has no quotes. One that is not a number, a boolean or null is a string.
func (p *headerParser) word(n *tree.Node) error {
	rest := p.text[p.at:]
	length := strings.IndexAny(rest, " \t\n,:{}[]\"/*")
	if length <= 0 {
		return p.expected("a value")
	}
	p.at += length
	n.Text = rest[:length]
	number, isNumber := parseNumber(n.Text)
	switch lower := strings.ToLower(n.Text); {
	case lower == "null":
		n.Text = ""
	case isNumber && (lower == "true" || lower == "false"):
		n.Kind = tree.Bool
		n.Num = number
	case isNumber:
		n.Kind = tree.Number
		n.Num = number
	default:
		n.Kind = tree.String
	}
	return nil
}

// parseNumber reads a finite number, or a boolean as 0 or 1.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	switch text {
	case "true", "yes":
		return 1, true
	case "false", "no":
		return 0, true
	}
	n, err := strconv.ParseFloat(strings.TrimSuffix(text, "f"), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// get returns the last field of an object that has a key, in either case. It returns nil if there is none.
func get(n *tree.Node, key string) (found *tree.Node) {
	for _, child := range children(n) {
		if strings.EqualFold(child.Key, key) && child.Kind != tree.Null {
			found = child
		}
	}
	return found
}

func children(n *tree.Node) []*tree.Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// textOf returns a string, or a number as it is written. It returns "" for any other value, and for nil.
func textOf(n *tree.Node) string {
	if n == nil {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

// numbersOf returns the numbers of a value or an array. Booleans count, and so do strings that hold numbers.
func numbersOf(n *tree.Node) (numbers []float64) {
	if number, ok := parseNumber(textOf(n)); ok {
		return []float64{number}
	}
	for _, child := range children(n) {
		numbers = append(numbers, numbersOf(child)...)
	}
	return numbers
}

func isOn(n *tree.Node) bool {
	numbers := numbersOf(n)
	return len(numbers) > 0 && numbers[0] > 0
}

package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// ParseJSON parses text, the contents of file. If two fields have the same key, the later value is kept, as in
// JavaScript.
func ParseJSON(file, text string) (*Node, diag.List) {
	cursor := diag.NewCursor(file, text)
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset := max(int(syntax.Offset)-1, 0)
		fault := diag.Errorf(cursor.Span(offset), "syntax", "%v", syntax)
		return nil, diag.List{fault.WithHint(diag.JSONHint(text, offset))}
	}
	p := jsonParser{dec: json.NewDecoder(strings.NewReader(text)), cursor: cursor}
	root, err := p.value(0)
	if list, ok := errors.AsType[diag.List](err); ok {
		return nil, list
	}
	if err != nil {
		return nil, diag.List{diag.Errorf(p.at, "syntax", "%v", err)}
	}
	return root, nil
}

type jsonParser struct {
	dec    *json.Decoder
	cursor *diag.Cursor
	at     diag.Span // where the latest token starts
	budget Budget
}

// token reads the next token and moves p.at to it.
func (p *jsonParser) token() (json.Token, error) {
	p.at = p.cursor.NextJSONToken(p.dec.InputOffset())
	return p.dec.Token()
}

func (p *jsonParser) value(depth int) (*Node, error) {
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	n := &Node{Span: p.at}
	if err := p.budget.Spend(p.at, depth); err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case bool:
		n.Kind = Bool
		if token {
			n.Num = 1
		}
	case float64:
		n.Kind = Number
		n.Num = token
	case string:
		n.Kind = String
		n.Text = token
	case json.Delim:
		n.Kind = Array
		if token == '{' {
			n.Kind = Object
		}
		return n, p.children(n, depth+1)
	}
	return n, nil
}

func (p *jsonParser) children(n *Node, depth int) error {
	seen := map[string]*Node{}
	for p.dec.More() {
		var key json.Token
		if n.Kind == Object {
			var err error
			key, err = p.token()
			if err != nil {
				return err
			}
		}
		keyAt := p.at
		child, err := p.value(depth)
		if err != nil {
			return err
		}
		if name, ok := key.(string); ok {
			child.Key = name
			child.Span = keyAt
			if earlier := seen[name]; earlier != nil {
				*earlier = *child
				continue
			}
			seen[name] = child
		}
		n.Children = append(n.Children, child)
	}
	_, err := p.token()
	return err
}

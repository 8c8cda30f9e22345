package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// ParseJSON reads text, the contents of file. Of two fields with one key the later value wins, as in
// JavaScript.
func ParseJSON(file, text string) (*Node, diag.List) {
	places := diag.NewCursor(file, text)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		offset := max(int(syntax.Offset)-1, 0)
		return nil, diag.List{diag.Errorf(places.Span(offset), "syntax", "%v", syntax).WithHint(diag.JSONHint(text, offset))}
	}
	p := jsonParser{dec: json.NewDecoder(strings.NewReader(text)), places: places}
	root, err := p.value(0)
	if list, ok := errors.AsType[diag.List](err); ok {
		return nil, list
	} else if err != nil {
		return nil, diag.List{diag.Errorf(p.at, "syntax", "%v", err)}
	}
	return root, nil
}

type jsonParser struct {
	dec    *json.Decoder
	places *diag.Cursor
	at     diag.Span // where the latest token starts
	budget Budget
}

// token reads the next token and moves p.at to it.
func (p *jsonParser) token() (json.Token, error) {
	p.at = p.places.NextJSONToken(p.dec.InputOffset())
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
		if n.Kind = Bool; token {
			n.Num = 1
		}
	case float64:
		n.Kind, n.Num = Number, token
	case string:
		n.Kind, n.Text = String, token
	case json.Delim:
		if n.Kind = Array; token == '{' {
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
			if key, err = p.token(); err != nil {
				return err
			}
		}
		keyAt := p.at
		child, err := p.value(depth)
		if err != nil {
			return err
		}
		if name, ok := key.(string); ok {
			child.Key, child.Span = name, keyAt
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

package store

import (
	"encoding/json"
	"errors"

	"github.com/weft/weft/graph/expr"
)

// curveSource is the "source" field of a driver that is a curve.
const curveSource = "curve"

// curve reads a curve, whose keys each have the form [seconds, value, easing].
// It returns a curve with no keys if any part of it cannot be read.
func (f *driverFields) curve() expr.Curve {
	ends, err := expr.ParseExtrapolation(readField(f, "ends", expr.HoldEnds.String()))
	rows := readField(f, "keys", [][]json.RawMessage{})
	if err != nil || len(rows) > expr.MaxKeys {
		return ""
	}
	keys := make([]expr.Key, len(rows))
	for i, row := range rows {
		if keys[i], err = decodeKey(row); err != nil {
			return ""
		}
	}
	return expr.NewCurve(ends, keys...)
}

func decodeKey(row []json.RawMessage) (key expr.Key, err error) {
	if len(row) != 3 || string(row[0]) == "null" {
		return key, errors.New("a key is a time, a value and an easing")
	}
	var easing string
	err = errors.Join(
		json.Unmarshal(row[0], &key.Time),
		key.Value.UnmarshalJSON(row[1]),
		json.Unmarshal(row[2], &easing),
	)
	if err == nil {
		key.Ease, err = expr.ParseEase(easing)
	}
	return key, err
}

func (e *encoder) curve(o *object, c expr.Curve) {
	rows := make([]string, c.Len())
	for i, key := range c.Keys() {
		rows[i] = list([]string{e.number(key.Time, 64), e.value(key.Value), quote(key.Ease.String())})
	}
	o.set("source", quote(curveSource))
	o.setIf(c.Ends() != expr.HoldEnds, "ends", quote(c.Ends().String()))
	o.set("keys", list(rows))
}

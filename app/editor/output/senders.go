package output

import (
	"fmt"

	"github.com/weft/weft/runtime/stage"
)

// OpenSender is a Config's OpenSender. It chooses the kind of sender by the start of the output's address.
func OpenSender(o stage.Output) (stage.Sender, error) {
	return nil, fmt.Errorf("this Weft cannot send to %q", o.Send)
}

// Package x11 connects to an X server in a way that is safe from several goroutines.
package x11

import (
	"fmt"
	"io"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// The names of extensions.
const (
	RandR       = "RANDR"
	ScreenSaver = "MIT-SCREEN-SAVER"
)

func init() { xgb.Logger.SetOutput(io.Discard) } // It would remark on a missing .Xauthority file.

// Connect opens a connection to a display, or to the one in the environment if display is "".
func Connect(display string) (*xgb.Conn, error) { return xgb.NewConnDisplay(display) }

// Enable lets a connection send the requests of an extension, but not decode its events or its own kinds of error.
//
// Use it in place of the Init function of the extension's package. Init also writes to two maps that all connections
// share and read without a lock, and Go ends the process when a write meets another access.
func Enable(conn *xgb.Conn, extension string) error {
	reply, err := xproto.QueryExtension(conn, uint16(len(extension)), extension).Reply()
	if err != nil {
		return err
	}
	if !reply.Present {
		return fmt.Errorf("the X server lacks the %s extension", extension)
	}
	conn.ExtLock.Lock()
	defer conn.ExtLock.Unlock()
	conn.Extensions[extension] = reply.MajorOpcode
	return nil
}

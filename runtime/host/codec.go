package host

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"net/rpc"
	"slices"

	"github.com/weft/weft/internal/wire"
)

const (
	// lengthBytes is the size of the length with which a message starts. A header and a body follow it.
	lengthBytes = 8
	// maxMessage is more than any message takes, and less than any text gives when it is read as a length.
	maxMessage = 8 << 30
	// maxKeptBuffer is the size of the largest buffer that is kept for the next message.
	maxKeptBuffer = 8 << 20
)

// codec is both an rpc.ClientCodec and an rpc.ServerCodec. Package rpc reads one message at a time, and writes one at
// a time.
type codec struct {
	in  *bufio.Reader
	out io.WriteCloser

	received, sent []byte // buffers
	body           []byte // that of the message whose header was read last
}

func newCodec(in io.Reader, out io.WriteCloser) *codec {
	return &codec{in: bufio.NewReader(in), out: out}
}

func (c *codec) WriteRequest(header *rpc.Request, body any) error { return c.write(header, body) }

func (c *codec) WriteResponse(header *rpc.Response, body any) error {
	err := c.write(header, body)
	if err != nil {
		_ = c.Close() // Otherwise the parent would wait for this reply for ever.
	}
	return err
}

func (c *codec) ReadRequestHeader(header *rpc.Request) error { return c.readHeader(header) }

func (c *codec) ReadResponseHeader(header *rpc.Response) error { return c.readHeader(header) }

func (c *codec) ReadRequestBody(body any) error { return c.readBody(body) }

func (c *codec) ReadResponseBody(body any) error { return c.readBody(body) }

func (c *codec) Close() error { return c.out.Close() }

func (c *codec) write(header, body any) error {
	message, err := wire.Append(append(c.sent, make([]byte, lengthBytes)...), header)
	if err == nil {
		message, err = wire.Append(message, body)
	}
	if err != nil {
		return err
	}
	binary.LittleEndian.PutUint64(message, uint64(len(message)-lengthBytes))
	c.sent = reusable(message)
	_, err = c.out.Write(message)
	return err
}

func (c *codec) readHeader(header any) (err error) {
	var prefix [lengthBytes]byte
	if _, err := io.ReadFull(c.in, prefix[:]); err != nil {
		return err
	}
	length := binary.LittleEndian.Uint64(prefix[:])
	if length > maxMessage {
		return errors.New("the other process has sent something that is not a message")
	}
	message := slices.Grow(c.received, int(length))[:length]
	c.received = reusable(message)
	if _, err := io.ReadFull(c.in, message); err != nil {
		return err
	}
	c.body, err = wire.Decode(message, header)
	return err
}

// readBody decodes the body of a message, or drops it if target is nil.
func (c *codec) readBody(target any) (err error) {
	if target != nil {
		_, err = wire.Decode(c.body, target)
	}
	c.body = nil
	return err
}

// reusable returns a buffer emptied, or nil if it is too large to keep.
func reusable(buffer []byte) []byte {
	if cap(buffer) > maxKeptBuffer {
		return nil
	}
	return buffer[:0]
}

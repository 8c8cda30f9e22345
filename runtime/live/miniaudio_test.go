package live

import (
	"testing"

	"github.com/gen2brain/malgo"
)

func TestMiniaudioOnItsNullDevice(t *testing.T) {
	system := backends
	backends = []malgo.Backend{malgo.BackendNull + 1} // the binding's list lacks the entry before it
	defer func() { backends = system }()
	var driver miniaudio
	names, err := driver.Inputs()
	if err != nil || len(names) != 1 {
		t.Fatal(names, err)
	}
	if _, err := driver.Record("unplugged", nil); err == nil {
		t.Error("an unknown input was opened")
	}
	record := func(receive func([]byte)) (Stream, error) { return driver.Record(names[0], receive) }
	for _, open := range []func(func([]byte)) (Stream, error){record, driver.Play} {
		sizes := make(chan int, 1)
		stream, err := open(func(pcm []byte) {
			select {
			case sizes <- len(pcm):
			default:
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		if size := <-sizes; size == 0 || size%sampleBytes != 0 || !stream.Running() {
			t.Errorf("it gave %d bytes, and running is %t", size, stream.Running())
		}
		stream.Close()
	}
}

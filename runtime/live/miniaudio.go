package live

// #include <stdlib.h>
import "C"

import (
	"fmt"
	"slices"

	"github.com/gen2brain/malgo"
)

// miniaudio is the AudioDriver of the system. Each call makes a new connection, so it survives a restart of
// the sound server.
type miniaudio struct{}

// backends leaves out the library's null device, which would look like a real one.
var backends = []malgo.Backend{malgo.BackendWasapi, malgo.BackendCoreaudio, malgo.BackendPulseaudio, malgo.BackendAlsa}

// audioStream is a connection to the system's sound, and at most one device.
type audioStream struct {
	context *malgo.AllocatedContext
	device  *malgo.Device
}

func connect() (*audioStream, error) {
	quietALSA()
	context, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return nil, fmt.Errorf("there is no sound system: %w", err)
	}
	return &audioStream{context: context}, nil
}

func (s *audioStream) Running() bool { return s.device.IsStarted() }

func (s *audioStream) Close() {
	if s.device != nil {
		s.device.Uninit()
	}
	_ = s.context.Uninit() // nothing more can be done with it
	s.context.Free()
}

// start opens and starts a device. If that fails, it closes s.
func (s *audioStream) start(config malgo.DeviceConfig, data malgo.DataProc) (_ Stream, err error) {
	config.SampleRate = SampleRate
	config.Capture.Format, config.Capture.Channels = malgo.FormatS16, 2
	config.Playback.Format, config.Playback.Channels = malgo.FormatS16, 2
	s.device, err = malgo.InitDevice(s.context.Context, config, malgo.DeviceCallbacks{Data: data})
	if err == nil {
		err = s.device.Start()
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("the audio device cannot be opened: %w", err)
	}
	return s, nil
}

func (miniaudio) Inputs() (names []string, err error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	defer s.Close()
	devices, err := s.context.Devices(malgo.Capture)
	for i := range devices {
		names = append(names, devices[i].Name())
	}
	return names, err
}

func (miniaudio) Record(name string, receive func([]byte)) (Stream, error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	config := malgo.DefaultDeviceConfig(malgo.Capture)
	if name != "" {
		devices, _ := s.context.Devices(malgo.Capture) // none, if they cannot be listed
		i := slices.IndexFunc(devices, func(d malgo.DeviceInfo) bool { return d.Name() == name })
		if i < 0 {
			s.Close()
			return nil, fmt.Errorf("%s is not plugged in", name)
		}
		config.Capture.DeviceID = devices[i].ID.Pointer()
		defer C.free(config.Capture.DeviceID)
	}
	return s.start(config, func(_, in []byte, _ uint32) { receive(in) })
}

func (miniaudio) Play(fill func([]byte)) (Stream, error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	return s.start(malgo.DefaultDeviceConfig(malgo.Playback), func(out, _ []byte, _ uint32) { fill(out) })
}

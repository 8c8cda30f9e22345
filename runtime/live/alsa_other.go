//go:build !linux

package live

func quietALSA() {}

// portWatcher does nothing on macOS and Windows, where a port is known to have gone only when a scan misses it.
type portWatcher struct{}

func (*portWatcher) update() error { return nil }

func (*portWatcher) generation(string) int { return 0 }

func portLabel(name string) string { return name }

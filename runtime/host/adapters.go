package host

import "github.com/weft/weft/runtime/gpu"

// ListAdapters returns the computer's adapters. It asks a process of its own, because loading a driver can be fatal.
func ListAdapters() ([]gpu.Adapter, error) {
	p, err := Start(Options{})
	if err != nil {
		return nil, err
	}
	defer p.Kill()
	return p.Adapters()
}

// Adapters returns the computer's adapters. It opens none of them, so it works where Open fails.
func (p *Process) Adapters() ([]gpu.Adapter, error) {
	return call[bool, []gpu.Adapter](p, "Adapters", true)
}

// Adapters is the child's side of Process.Adapters.
func (*Service) Adapters(_ bool, list *[]gpu.Adapter) error {
	*list = gpu.Adapters()
	return nil
}

package preview

// Wish is the former name of Request.
type Wish = Request

// Studio is the former name of Renderer.
type Studio = Renderer

// Want is the former name of SetQueue.
func (r *Renderer) Want(requests []Request) { r.SetQueue(requests) }

package effects

// ObjectSource says where the objects that an effect adds come from.
type ObjectSource string

// EmptyObject is one object, which has only the attributes that the effect sets.
const EmptyObject ObjectSource = "object"

// ObjectSources lists the sources that a definition can name.
func ObjectSources() []string { return []string{string(EmptyObject)} }

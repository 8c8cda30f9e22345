package chain

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// Link is one node's place on a chain. N is the type by which the caller knows a node. Where a chain forks, several
// links have the same link before them. The nil *Link is an empty chain, and all methods accept it.
// The links of one chain belong to one goroutine.
type Link[N any] struct {
	Node N

	signature *Signature
	before    *Link[N]
	depth     int                 // the number of links before this one
	emitter   *Link[N]            // of the particle stream at this place
	shared    map[string]claim[N] // may be the same map as that of the link before
	found     map[query]*Link[N]  // the answers of earlier searches
}

// Texture is one shared texture. All branches that lead away from its owner use the same one.
type Texture[N any] struct {
	// Owner is the node that loads the texture, or else the first on the chain to name it.
	Owner   N
	writers []N // on all branches, in the order in which they were appended
}

// claim is a shared texture as one branch knows it.
type claim[N any] struct {
	texture *Texture[N]
	writes  int // the length of the texture's writers when this branch last wrote it
}

// Append returns the link for a node that comes after l, or that begins a chain if l is nil.
func (l *Link[N]) Append(node N, s *Signature) *Link[N] {
	next := &Link[N]{Node: node, signature: s, before: l}
	if l != nil {
		next.depth = l.depth + 1
		next.emitter = l.emitter
		next.shared = l.shared
	}
	if s.StartsStream {
		next.emitter = next
	}
	if len(s.Shared)+len(s.Mesh) > 0 {
		next.claimTextures()
	}
	return next
}

func (l *Link[N]) claimTextures() {
	s := l.signature
	shared := make(map[string]claim[N], len(l.shared)+len(s.Shared))
	maps.Copy(shared, l.shared)
	maps.DeleteFunc(shared, func(name string, _ claim[N]) bool { return s.Restarts(name) })
	for _, name := range s.Mesh {
		shared[name] = claim[N]{texture: &Texture[N]{Owner: l.Node}}
	}
	for _, name := range s.Shared {
		if _, ok := shared[name]; !ok {
			shared[name] = claim[N]{texture: &Texture[N]{Owner: l.Node}}
		}
	}
	for _, name := range s.Writes {
		t := shared[name].texture
		t.writers = append(t.writers, l.Node)
		shared[name] = claim[N]{texture: t, writes: len(t.writers)}
	}
	l.shared = shared
}

// Restarts reports whether a shared texture is part of a particle stream that the effect begins. The effect then
// has a new texture of that name, and not the one from its chain.
func (s *Signature) Restarts(texture string) bool { return s.StartsStream && effects.InStream(texture) }

// Texture returns the shared texture that a name means at this place, or nil if no node so far has named it.
func (l *Link[N]) Texture(name string) *Texture[N] {
	if l == nil {
		return nil
	}
	return l.shared[name].texture
}

// RivalWriters lists the nodes on other branches that have written a shared texture since this branch last did.
// Effects change a shared texture in place, so a node after l must not write it unless the list is empty.
func (l *Link[N]) RivalWriters(name string) []N {
	t := l.Texture(name)
	if t == nil {
		return nil
	}
	return t.writers[l.shared[name].writes:]
}

// Emitter returns the link, this one or an earlier one, that began the particle stream. It is nil if there is none.
func (l *Link[N]) Emitter() *Link[N] {
	if l == nil {
		return nil
	}
	return l.emitter
}

// Setter returns the nearest link, this one or an earlier one, whose effect sets a uniform. It is nil if there is none.
func (l *Link[N]) Setter(uniform string) *Link[N] { return l.nearest(query{name: uniform}) }

// User returns the nearest link, this one or an earlier one, whose effect reads, writes, loads or restarts a shared
// texture. It is nil if there is none.
func (l *Link[N]) User(texture string) *Link[N] {
	return l.nearest(query{name: texture, isTexture: true})
}

// query is a search for the setter of a uniform, or for the user of a shared texture.
type query struct {
	name      string
	isTexture bool
}

func (q query) matches(s *Signature) bool {
	if !q.isTexture {
		return s.Sets(q.name) || s.loadsPicture && q.name == ImageSize
	}
	return slices.Contains(s.Reads, q.name) || slices.Contains(s.Writes, q.name) ||
		slices.Contains(s.Mesh, q.name) || s.Restarts(q.name)
}

// memoSpacing is the distance between the links that remember a search. Remembering keeps the cost of a long chain
// linear, and the spacing keeps it from taking a map at every link.
const memoSpacing = 8

func (l *Link[N]) nearest(q query) *Link[N] {
	for ; l != nil; l = l.before {
		if q.matches(l.signature) {
			return l
		}
		if l.depth > 0 && l.depth%memoSpacing == 0 {
			found, known := l.found[q]
			if !known {
				found = l.before.nearest(q)
				nilmap.Put(&l.found, q, found)
			}
			return found
		}
	}
	return nil
}

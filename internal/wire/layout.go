// Package wire encodes plain data for another process of the same program, or for a cache that only this build reads.
// It takes the place of gob, which is several times slower on a large plan and must first send a description of each
// type.
//
// As in gob, unexported fields and functions are left out, an empty slice arrives as nil, a type may encode itself as
// an encoding.BinaryMarshaler, and the types that an interface may hold must be registered. Pointers must not form a
// cycle.
package wire

import (
	"encoding"
	"fmt"
	"hash/crc32"
	"reflect"
	"sync"
)

// layout says where in memory the parts of a type are.
type layout struct {
	typ    reflect.Type
	fields []field // with nested structs and arrays flattened
	// checksum differs for another build's type of the same name, if that has other fields. It is set only for a type
	// that layoutOf has returned.
	checksum uint32
}

// field is one part of a value that is encoded as a whole.
type field struct {
	kind      reflect.Kind // Struct for a type that encodes itself
	offset    uintptr
	typ       reflect.Type
	key, elem *layout // those of a map, a slice or a pointer
}

type selfEncoder interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

var (
	layouts    sync.Map // from reflect.Type to *layout
	registered sync.Map // from the ID of a type's name to that reflect.Type
	typeIDs    sync.Map // the reverse of registered
)

// Register allows interfaces to hold values of the types of these examples. It is for a package's init function.
func Register(examples ...any) {
	for _, example := range examples {
		typ := reflect.TypeOf(example)
		id := uint64(crc32.ChecksumIEEE([]byte(typ.String()))) + 1 // A nil interface has the ID 0.
		if other, taken := registered.LoadOrStore(id, typ); taken && other != typ {
			panic(fmt.Sprintf("wire: %v and %v have the same ID", typ, other))
		}
		typeIDs.Store(typ, id)
	}
}

// failure is the panic that unwinds an encoder or a decoder.
type failure struct{ error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// catch is deferred, and turns a failure into an error.
func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case failure:
		*err = fault.error
	default:
		panic(fault)
	}
}

func layoutOf(typ reflect.Type) *layout {
	if known, ok := layouts.Load(typ); ok {
		return known.(*layout)
	}
	b := builder{seen: map[reflect.Type]*layout{}}
	l := b.layout(typ)
	l.checksum = crc32.ChecksumIEEE(b.description)
	layouts.Store(typ, l)
	return l
}

// builder makes the layouts of a type and of all that it refers to.
type builder struct {
	seen        map[reflect.Type]*layout
	description []byte
}

func (b *builder) layout(typ reflect.Type) *layout {
	l := b.seen[typ]
	if l == nil {
		l = &layout{typ: typ}
		b.seen[typ] = l
		b.addFields(l, typ, 0)
	}
	return l
}

// addFields adds the parts of a value of some type, which lies at an offset within the type of l.
func (b *builder) addFields(l *layout, typ reflect.Type, offset uintptr) {
	f := field{kind: typ.Kind(), offset: offset, typ: typ}
	b.description = append(b.description, byte(f.kind))
	switch f.kind {
	case reflect.Struct:
		if !reflect.PointerTo(typ).Implements(reflect.TypeFor[selfEncoder]()) {
			b.addStruct(l, typ, offset)
			return
		}
	case reflect.Array:
		for i := range uintptr(typ.Len()) {
			b.addFields(l, typ.Elem(), offset+i*typ.Elem().Size())
		}
		return
	case reflect.Func, reflect.Chan:
		return
	case reflect.Map:
		f.key = b.layout(typ.Key())
		f.elem = b.layout(typ.Elem())
	case reflect.Slice, reflect.Pointer:
		f.elem = b.layout(typ.Elem())
	case reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		fail("cannot encode a %v", typ)
	}
	l.fields = append(l.fields, f)
}

func (b *builder) addStruct(l *layout, typ reflect.Type, offset uintptr) {
	exported := false
	for member := range typ.Fields() {
		if member.IsExported() {
			exported = true
			b.description = append(b.description, member.Name...)
			b.addFields(l, member.Type, offset+member.Offset)
		}
	}
	if !exported && typ.NumField() > 0 {
		fail("cannot encode a %v, because it has no exported field", typ)
	}
}

// holdsBytes reports whether the field is a slice that can be copied as it is.
func (f *field) holdsBytes() bool { return f.elem.typ.Kind() == reflect.Uint8 }

package wire

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"reflect"
	"unsafe"
)

// Decode fills the zero value that target points to from the start of data, and returns the rest of data.
// The value shares no memory with data.
func Decode(data []byte, target any) (rest []byte, err error) {
	defer catch(&err)
	v := reflect.ValueOf(target)
	l := layoutOf(v.Type().Elem())
	d := decoder{data: data}
	if binary.LittleEndian.Uint32(d.take(4)) != l.checksum {
		fail("the data is not this version's %v", l.typ)
	}
	d.value(l, v.UnsafePointer())
	return data[d.next:], nil
}

type decoder struct {
	data []byte
	next int // the index of the first byte that has not been read
}

const cutShort = "the data is cut short"

func (d *decoder) take(n int) []byte {
	if n > len(d.data)-d.next {
		fail(cutShort)
	}
	d.next += n
	return d.data[d.next-n : d.next]
}

func (d *decoder) unsigned() uint64 {
	if d.next < len(d.data) && d.data[d.next] < 0x80 {
		d.next++
		return uint64(d.data[d.next-1])
	}
	n, size := binary.Uvarint(d.data[d.next:])
	if size <= 0 {
		fail(cutShort)
	}
	d.next += size
	return n
}

func (d *decoder) signed() int64 {
	n := d.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// count reads a number of elements. Each takes at least a byte, so damaged data cannot ask for much memory.
func (d *decoder) count() int {
	n := d.unsigned()
	if n > uint64(len(d.data)-d.next) {
		fail(cutShort)
	}
	return int(n)
}

func (d *decoder) value(l *layout, base unsafe.Pointer) {
	for i := range l.fields {
		if d.next < len(d.data) && d.data[d.next] == 0 && l.fields[i].kind != reflect.Struct {
			d.next++ // This is the zero value, which the field already has.
		} else {
			d.field(&l.fields[i], unsafe.Add(base, l.fields[i].offset))
		}
	}
}

// field reads a field that is not zero.
func (d *decoder) field(f *field, at unsafe.Pointer) {
	switch f.kind {
	case reflect.Bool:
		*(*bool)(at) = d.take(1)[0] != 0
	case reflect.Int8, reflect.Uint8:
		*(*byte)(at) = d.take(1)[0]
	case reflect.Int16, reflect.Uint16:
		*(*uint16)(at) = uint16(d.unsigned())
	case reflect.Int32, reflect.Uint32, reflect.Float32:
		*(*uint32)(at) = uint32(d.unsigned())
	case reflect.Int, reflect.Uint, reflect.Uintptr:
		*(*int)(at) = int(d.signed())
	case reflect.Int64, reflect.Uint64:
		*(*int64)(at) = d.signed()
	case reflect.Float64:
		*(*uint64)(at) = bits.ReverseBytes64(d.unsigned())
	case reflect.String:
		*(*string)(at) = string(d.take(d.count()))
	case reflect.Slice:
		d.slice(f, at)
	case reflect.Pointer:
		d.take(1)
		*(*unsafe.Pointer)(at) = d.newValue(f.elem).Addr().UnsafePointer()
	default:
		d.byReflection(f, reflect.NewAt(f.typ, at).Elem())
	}
}

func (d *decoder) newValue(l *layout) reflect.Value {
	pointer := reflect.New(l.typ)
	d.value(l, pointer.UnsafePointer())
	return pointer.Elem()
}

func (d *decoder) slice(f *field, at unsafe.Pointer) {
	n := d.count()
	if f.holdsBytes() {
		*(*[]byte)(at) = bytes.Clone(d.take(n))[:n:n]
		return
	}
	slice := reflect.NewAt(f.typ, at).Elem()
	slice.Grow(n)
	slice.SetLen(n)
	slice.SetCap(n)
	first := slice.UnsafePointer()
	size := f.elem.typ.Size()
	for i := range uintptr(n) {
		d.value(f.elem, unsafe.Add(first, i*size))
	}
}

// byReflection reads a map, an interface or a value that encodes itself.
func (d *decoder) byReflection(f *field, v reflect.Value) {
	switch f.kind {
	case reflect.Struct:
		if err := v.Addr().Interface().(selfEncoder).UnmarshalBinary(bytes.Clone(d.take(d.count()))); err != nil {
			fail("cannot decode a %v: %w", f.typ, err)
		}
	case reflect.Interface:
		typ, ok := registered.Load(d.unsigned())
		if !ok || !typ.(reflect.Type).Implements(f.typ) {
			fail("the data has an unknown kind of %v", f.typ)
		}
		v.Set(d.newValue(layoutOf(typ.(reflect.Type))))
	default:
		d.take(1)
		n := d.count()
		v.Set(reflect.MakeMapWithSize(f.typ, n))
		for range n {
			key := d.newValue(f.key)
			v.SetMapIndex(key, d.newValue(f.elem))
		}
	}
}

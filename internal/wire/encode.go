package wire

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"
)

// Append appends the encoding of a value, or of what it points to if it is a pointer. Equal values give equal bytes.
func Append(data []byte, value any) (_ []byte, err error) {
	defer catch(&err)
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		fail("cannot encode nil")
	}
	l := layoutOf(v.Type())
	return l.append(binary.LittleEndian.AppendUint32(data, l.checksum), addressOf(v)), nil
}

// addressOf returns the address of a value, or of a copy if it has none.
func addressOf(v reflect.Value) unsafe.Pointer {
	if v.CanAddr() {
		return v.Addr().UnsafePointer()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer.UnsafePointer()
}

func (l *layout) append(data []byte, base unsafe.Pointer) []byte {
	for i := range l.fields {
		f := &l.fields[i]
		at := unsafe.Add(base, f.offset)
		switch f.kind {
		case reflect.Bool, reflect.Int8, reflect.Uint8:
			data = append(data, *(*byte)(at))
		case reflect.Int16, reflect.Uint16:
			data = binary.AppendUvarint(data, uint64(*(*uint16)(at)))
		case reflect.Int32, reflect.Uint32, reflect.Float32:
			data = binary.AppendUvarint(data, uint64(*(*uint32)(at)))
		case reflect.Int, reflect.Uint, reflect.Uintptr:
			data = binary.AppendVarint(data, int64(*(*int)(at)))
		case reflect.Int64, reflect.Uint64:
			data = binary.AppendVarint(data, *(*int64)(at))
		case reflect.Float64:
			// A round number ends in zeros, so it is shorter backwards.
			data = binary.AppendUvarint(data, bits.ReverseBytes64(*(*uint64)(at)))
		case reflect.String:
			data = appendText(data, *(*string)(at))
		case reflect.Slice:
			data = f.appendSlice(data, *(*[]byte)(at))
		case reflect.Pointer:
			if target := *(*unsafe.Pointer)(at); target != nil {
				data = f.elem.append(append(data, 1), target)
			} else {
				data = append(data, 0)
			}
		default:
			data = f.appendByReflection(data, reflect.NewAt(f.typ, at).Elem())
		}
	}
	return data
}

func appendText[T string | []byte](data []byte, text T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

// appendSlice appends a slice of any type. The argument has its address and its number of elements.
func (f *field) appendSlice(data, slice []byte) []byte {
	if len(slice) == 0 || f.holdsBytes() {
		return appendText(data, slice)
	}
	data = binary.AppendUvarint(data, uint64(len(slice)))
	first := unsafe.Pointer(unsafe.SliceData(slice))
	size := f.elem.typ.Size()
	for i := range uintptr(len(slice)) {
		data = f.elem.append(data, unsafe.Add(first, i*size))
	}
	return data
}

// appendByReflection appends a map, an interface or a value that encodes itself.
func (f *field) appendByReflection(data []byte, v reflect.Value) []byte {
	switch {
	case f.kind == reflect.Struct:
		encoded, err := v.Addr().Interface().(selfEncoder).MarshalBinary()
		if err != nil {
			fail("cannot encode a %v: %w", f.typ, err)
		}
		return appendText(data, encoded)
	case v.IsNil():
		return append(data, 0)
	case f.kind == reflect.Interface:
		held := v.Elem()
		id, ok := typeIDs.Load(held.Type())
		if !ok {
			fail("cannot encode a %v, because it is not registered", held.Type())
		}
		return layoutOf(held.Type()).append(binary.AppendUvarint(data, id.(uint64)), addressOf(held))
	}
	return f.appendMap(append(data, 1), v)
}

// appendMap appends the entries of a map in the order of their encoded keys, so that equal maps give equal bytes.
func (f *field) appendMap(data []byte, m reflect.Value) []byte {
	type entry struct {
		key  []byte
		elem reflect.Value
	}
	entries := make([]entry, 0, m.Len())
	for key, elem := range m.Seq2() {
		entries = append(entries, entry{f.key.append(nil, addressOf(key)), elem})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.key, b.key) })
	data = binary.AppendUvarint(data, uint64(len(entries)))
	for _, e := range entries {
		data = f.elem.append(append(data, e.key...), addressOf(e.elem))
	}
	return data
}

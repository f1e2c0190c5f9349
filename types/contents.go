package types

// Contents returns a copy of what a typed collection holds: the []T of a [ListOf] or
// [SetOf], the map[string]T of a [MapOf], or the *T of an [ObjectOf]. That slice, map
// or pointer is nil if the collection is null or unknown.
//
// It is for code that learns of T only at run time, such as package mapping. ok is
// false unless collection is a typed collection, embeds one, or points to either.
func Contents(collection any) (contents any, ok bool) {
	c, ok := collection.(interface{ unpack() any })
	if !ok {
		return nil, false
	}
	return c.unpack(), true
}

// SetContents is the reverse of [Contents]. It replaces the typed collection that
// target points to by what [NewList], [NewSet], [NewMap] or [NewObject] makes of
// contents. If either is of another type, it changes nothing and returns false.
func SetContents(target, contents any) (ok bool) {
	c, ok := target.(interface{ pack(any) bool })
	return ok && c.pack(contents)
}

func (v ListOf[T]) unpack() any { return v.Elements() }
func (s SetOf[T]) unpack() any  { return s.Elements() }
func (v MapOf[T]) unpack() any  { return v.Elements() }

func (v ObjectOf[T]) unpack() any {
	if v.IsUnknown() {
		return (*T)(nil)
	}
	return v.ValuePointer()
}

func (v *ListOf[T]) pack(contents any) bool   { return rebuild(v, NewList[T], contents) }
func (s *SetOf[T]) pack(contents any) bool    { return rebuild(s, NewSet[T], contents) }
func (v *MapOf[T]) pack(contents any) bool    { return rebuild(v, NewMap[T], contents) }
func (v *ObjectOf[T]) pack(contents any) bool { return rebuild(v, NewObject[T], contents) }

func rebuild[C, V any](target *V, construct func(C) V, contents any) bool {
	c, ok := contents.(C)
	if !ok || target == nil {
		return false
	}
	*target = construct(c)
	return true
}

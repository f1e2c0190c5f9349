package mapping

import (
	"reflect"
	"slices"
)

// link copies one field of a struct.
type link struct {
	field     modelField
	to, from  route
	convert   convert
	isMissing func(reflect.Value) bool // of the value at from; may be nil

	// direct is set if both routes are a single step, as most are: to toField, from fromField.
	direct             bool
	toField, fromField int
}

func (b *builder) structs(model, api reflect.Type, at place) convert {
	var matched, links []link // the second lacks those with a fault
	for _, f := range b.modelFields(model) {
		if b.leavesOut(f, at) {
			b.leftOut++
			if mustKeep := b.direction == flatten && !f.is("writeonly"); mustKeep {
				b.checkNullable(f, at)
			}
			continue
		}
		faults := len(b.faults)
		if l, ok := b.link(f, api, at); ok {
			b.checkWritable(l, matched)
			matched = append(matched, l)
			if len(b.faults) == faults {
				links = append(links, l)
			}
		}
	}
	return func(dst, src reflect.Value) error {
		var failed valueErrors
		for i := range links {
			var err error
			l := &links[i]
			if l.direct {
				err = l.convert(dst.Field(l.toField), src.Field(l.fromField))
			} else {
				err = l.follow(dst, src)
			}
			if err != nil {
				failed.addField(l, err)
			}
		}
		return failed.orNil()
	}
}

func (b *builder) link(f modelField, api reflect.Type, at place) (_ link, ok bool) {
	attribute := at.below(f.attribute)
	other, found := b.counterpart(f, api)
	switch {
	case found:
		if other.typ.Kind() == reflect.Pointer && (b.direction == expand || !f.is("computed")) {
			b.checkNullable(f, at)
		}
		to, from := orient(b.direction, f.route, other)
		c := b.nullable(to.typ, from.typ, place{attribute, f.name, other.name, at.boxed})
		return link{
			field: f, to: to, from: from, convert: c, isMissing: missingTest(from.typ),
			direct: to.isField() && from.isField(), toField: to.index[0], fromField: from.index[0],
		}, true
	case b.direction == expand && f.isComputedOnly():
	case f.apiTag != "":
		b.fault("%s is tagged api:%q, which %s lacks; correct the tag, or pass mapping.Except(%q)", f.name, f.apiTag, typeName(api), attribute)
	default:
		b.fault(`%s has no counterpart in %s; name one in an api tag, tag it api:"-", or pass mapping.Except(%q)`, f.name, typeName(api), attribute)
	}
	return link{}, false
}

// checkNullable refuses a field that would turn null or unknown into a zero, such as an
// optional string that is sent as a pointer to "". Only in a typed collection does
// schema.For allow such a field.
func (b *builder) checkNullable(f modelField, at place) {
	if at.boxed && f.mayBeMissing() && missingTest(f.typ) == nil {
		b.fault("%s can be null or unknown, which a %s would turn into zero; use a value type such as types.String, or give it a default tag", f.name, typeName(f.typ))
	}
}

func (b *builder) checkWritable(l link, earlier []link) {
	if l.to.sealed != "" {
		b.fault("%s lies behind %s, an unexported pointer that cannot be allocated; embed that by value, or leave %s out", l.to.name, l.to.sealed, l.field.name)
	}
	if i := slices.IndexFunc(earlier, func(e link) bool { return e.to.overlaps(l.to) }); i >= 0 {
		b.fault("%s and %s both go to %s, so one would be lost; correct an api tag, or pass one to mapping.Except", earlier[i].from.name, l.from.name, l.to.name)
	}
}

// follow copies the field between two structs by routes of any length.
func (l *link) follow(dst, src reflect.Value) error {
	from, found := l.from.get(src)
	if !found || l.isMissing != nil && l.isMissing(from) {
		l.to.clear(dst)
		return nil
	}
	return l.to.fill(dst, from, l.convert)
}

package typed

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/types"
)

// field is a field of a model, or of a struct that the model embeds.
type field struct {
	reflect.StructField
	// label names it in messages, as in "Repo.Name".
	label string
	// name is that of its attribute or block, or "-".
	name string
	// tagParts has, for each part of its tag, the whole, the key and the value.
	tagParts [][]string
}

// fieldsOf lists the fields of a struct in order, with those of an embedded struct in its place.
func fieldsOf(t reflect.Type) (fields []field) {
	for i := range t.NumField() {
		declared := t.Field(i)
		f := field{
			StructField: declared, label: goName(t) + "." + declared.Name, name: declared.Tag.Get("tfsdk"),
			tagParts: tagPart.FindAllStringSubmatch(string(declared.Tag), -1),
		}
		embedded := f.Type
		if embedded.Kind() == reflect.Pointer {
			embedded = embedded.Elem()
		}
		if !f.Anonymous || embedded.Kind() != reflect.Struct || f.name == "-" {
			fields = append(fields, f)
			continue
		}
		for _, inner := range fieldsOf(embedded) {
			inner.Index = append([]int{i}, inner.Index...)
			fields = append(fields, inner)
		}
	}
	return fields
}

// goName leaves out type arguments, which spell out import paths.
func goName(t reflect.Type) string {
	if t.Name() == "" {
		return t.String()
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

// in returns the field within the model that m points to. It allocates embedded pointers.
func (f field) in(m any) reflect.Value {
	v := reflect.ValueOf(m)
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v
}

// Tags are read as leniently as schema.For reads them, so that what it accepts is never ignored.
var (
	tagPart   = regexp.MustCompile(`([^\s:",;]+)\s*:\s*"((?:[^"\\]|\\.)*)"`)
	tagWord   = regexp.MustCompile(`[^\s,;]+`)
	noJoiners = strings.NewReplacer("_", "", "-", "")
)

// tag returns the value of one key of the field's tag.
func (f field) tag(key string) (value string, found bool) {
	for _, part := range f.tagParts {
		if strings.EqualFold(part[1], key) {
			return strings.TrimSpace(part[2]), true
		}
	}
	return "", false
}

func (f field) hasTag(key string) bool {
	_, found := f.tag(key)
	return found
}

// is reports whether the field's schema tag has an option.
func (f field) is(option string) bool {
	options, _ := f.tag("schema")
	return slices.ContainsFunc(tagWord.FindAllString(options, -1), func(word string) bool {
		return strings.EqualFold(noJoiners.Replace(word), option)
	})
}

// nestedFields lists the fields of the structs that t is or holds, at any depth.
func nestedFields(t reflect.Type) (fields []field) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return nestedFields(t.Elem())
	case reflect.Struct:
	default:
		return nil
	}
	if contents := contentsType(t); contents != nil {
		return nestedFields(contents)
	}
	if isValueType(t) {
		return nil
	}
	for _, f := range fieldsOf(t) {
		if fields = append(fields, f); f.isMember() {
			fields = append(fields, nestedFields(f.Type)...)
		}
	}
	return fields
}

// isMember reports whether the field holds an attribute or a block.
func (f field) isMember() bool { return f.IsExported() && f.name != "" && f.name != "-" }

// isValueType reports whether t is a type such as types.String, which holds null and unknown.
func isValueType(t reflect.Type) bool { return reflect.PointerTo(t).Implements(valueType) }

// contentsType returns the slice, map or pointer that a typed collection holds, or else nil.
func contentsType(t reflect.Type) reflect.Type {
	contents, _ := types.Contents(reflect.New(t).Interface())
	return reflect.TypeOf(contents)
}

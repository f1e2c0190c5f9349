package mapping

import (
	"reflect"
	"slices"
	"strings"
)

// counterpart finds the field of api that f stands for.
func (b *builder) counterpart(f modelField, api reflect.Type) (_ route, found bool) {
	if f.apiTag == "" {
		field, found := b.lookUp(f, api, byJSONName(f.attribute), byGoName(f.attribute), byGoName(f.goName))
		if !found {
			return route{}, false
		}
		return route{}.field(api, field), true
	}

	to := route{typ: api}
	for rest, more := f.apiTag, true; more; {
		owner := pointee(to.typ)
		if isStringMap(to.typ) {
			return to.entry(rest), true // all of the rest, as a key may have dots
		}
		if owner.Kind() != reflect.Struct {
			return route{}, false
		}
		var name string
		name, rest, more = strings.Cut(rest, ".")
		field, found := b.lookUp(f, owner, byExactGoName(name), byJSONName(name), byGoName(name))
		if !found {
			return route{}, false
		}
		to = to.field(owner, field)
	}
	return to, true
}

// A naming gives the name that a field has in some respect, and the name that is wanted.
type naming func(reflect.StructField) (has, wanted string)

func byGoName(wanted string) naming {
	return func(f reflect.StructField) (string, string) { return f.Name, wanted }
}

// byExactGoName lets api:"Name" mean the field Name, though another is "name" in JSON.
func byExactGoName(wanted string) naming {
	return func(f reflect.StructField) (string, string) {
		if f.Name != wanted {
			return "", wanted
		}
		return f.Name, wanted
	}
}

func byJSONName(wanted string) naming {
	return func(f reflect.StructField) (string, string) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		return name, wanted
	}
}

// lookUp returns the field of api that matches under the first naming to have a match.
// Of several, it takes the one that is spelt exactly as wanted and embedded least deeply.
// It never chooses between equals.
func (b *builder) lookUp(f modelField, api reflect.Type, namings ...naming) (_ reflect.StructField, found bool) {
	for _, names := range namings {
		matches := slices.DeleteFunc(reflect.VisibleFields(api), func(field reflect.StructField) bool {
			has, wanted := names(field)
			return !field.IsExported() || fold(has) == "" || fold(has) != fold(wanted)
		})
		if len(matches) == 0 {
			continue
		}
		distance := func(field reflect.StructField) int {
			if has, wanted := names(field); has != wanted {
				return 2*len(field.Index) + 1
			}
			return 2 * len(field.Index)
		}
		slices.SortStableFunc(matches, func(a, b reflect.StructField) int { return distance(a) - distance(b) })
		if len(matches) > 1 && distance(matches[0]) == distance(matches[1]) {
			b.fault("%s matches both %s and %s; name one in an api tag", f.name, fieldName(api, matches[0].Name), matches[1].Name)
		}
		return matches[0], true
	}
	return reflect.StructField{}, false
}

package mapping

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// modelField is a field of a model that holds an attribute.
type modelField struct {
	route
	attribute  string // the tfsdk tag
	goName     string
	apiTag     string
	options    []string // the words of the schema tag, folded
	hasDefault bool
}

func (f modelField) is(option string) bool { return slices.Contains(f.options, option) }

func (f modelField) isComputedOnly() bool { return f.is("computed") && !f.is("optional") }

// mayBeMissing reports whether the attribute can be unknown, or a null that differs from zero.
func (f modelField) mayBeMissing() bool {
	nullCounts := f.is("optional") && !f.is("nullisempty")
	return !f.hasDefault && (f.is("computed") || nullCounts)
}

func (f modelField) isSecret() bool { return f.is("sensitive") || f.is("writeonly") }

// modelFields returns the fields of a model, with those of its embedded structs.
func (b *builder) modelFields(model reflect.Type) []modelField {
	faults := len(b.faults)
	fields := b.embeddedFields(model, route{}, []reflect.Type{model})
	if opaque := len(fields) == 0 && model.NumField() > 0; opaque && len(b.faults) == faults {
		b.fault("%s is not a model, as it has no field with a tfsdk tag; use a value type such as types.String", typeName(model))
	}
	return fields
}

func (b *builder) embeddedFields(owner reflect.Type, above route, within []reflect.Type) (fields []modelField) {
	var untagged []string
	for i := range owner.NumField() {
		f := owner.Field(i)
		tags, to := readTags(f.Tag), above.field(owner, f)
		embedded := pointee(f.Type)
		isEmbedded := f.Anonymous && isPlainStruct(embedded)
		switch {
		case tags["tfsdk"] == "-", !isEmbedded && !f.IsExported():
		case !isEmbedded && tags["tfsdk"] == "":
			untagged = append(untagged, f.Name)
		case !isEmbedded:
			options := strings.FieldsFunc(fold(tags["schema"]), func(r rune) bool { return !unicode.IsLetter(r) })
			_, hasDefault := tags["default"]
			fields = append(fields, modelField{to, tags["tfsdk"], f.Name, tags["api"], options, hasDefault})
		case tags["api"] == "-":
			b.leftOut++
		case tags["api"] != "":
			b.fault(`%s is embedded, so its api tag can only be "-"; put the path on the fields inside it`, to.name)
		case slices.Contains(within, embedded):
			b.fault(`%s embeds a struct within itself; tag it tfsdk:"-"`, to.name)
		default:
			fields = append(fields, b.embeddedFields(embedded, to, append(within, embedded))...)
		}
	}
	if untagged != nil {
		b.fault("%s is not a model, as it has no tfsdk tag on %s; add the tags, or swap the arguments", typeName(owner), strings.Join(untagged, ", "))
	}
	return fields
}

var tagPart = regexp.MustCompile(`(\w+)\s*:\s*"((?:[^"\\]|\\.)*)"`)

// readTags is as lenient as schema.For. To package reflect, `api: "-"` is no tag at
// all, and the field would be sent.
func readTags(tag reflect.StructTag) map[string]string {
	tags := map[string]string{}
	for _, part := range tagPart.FindAllStringSubmatch(string(tag), -1) {
		tags[strings.ToLower(part[1])] = strings.TrimSpace(part[2])
	}
	return tags
}

var joiners = strings.NewReplacer("_", "", "-", "")

// fold gives one spelling to avatar_url, avatarUrl and AvatarURL.
func fold(name string) string { return strings.ToLower(joiners.Replace(name)) }

// leavesOut reports whether the author has asked that f, a field at the given place,
// is not copied.
func (b *builder) leavesOut(f modelField, at place) bool {
	excepted := false
	for i, e := range b.exceptions {
		if fold(e.name) == fold(at.below(f.attribute)) {
			b.exceptions[i].used, excepted = true, true
		}
	}
	return excepted || f.apiTag == "-" || b.direction == flatten && f.is("writeonly")
}

func (at place) below(attribute string) string {
	if at.attribute == "" {
		return attribute
	}
	return at.attribute + "." + attribute
}

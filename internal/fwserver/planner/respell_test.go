package planner_test

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/tfsdk"
)

// api changes all that the schema says carries no meaning.
func (s *shape) api(_ context.Context, state *tfsdk.State) diag.Diagnostics {
	state.Raw = s.returned(state.Raw)
	return nil
}

func (s *shape) returned(v tftypes.Value) tftypes.Value {
	if s.nullIsEmpty {
		v = s.otherEmptyForm(v)
	}
	switch {
	case s.is("map"):
		return s.returnedMap(v)
	case v.IsNull():
		return v
	case s.is("one"):
		fields := maps.Clone(as[map[string]tftypes.Value](v))
		for _, f := range s.fields {
			if fields[f.name] = f.returned(fields[f.name]); f.input != nil && !fields[f.name].IsNull() {
				fields[f.name] = f.digestOf(fields)
			}
		}
		return tftypes.NewValue(v.Type(), fields)
	case s.elem != nil:
		items := []tftypes.Value{}
		for _, item := range as[[]tftypes.Value](v) {
			items = append(items, s.elem.returned(item))
		}
		if s.is("set", "bag") {
			slices.Reverse(items)
		}
		return tftypes.NewValue(v.Type(), items)
	case s.isNumber():
		return tftypes.NewValue(v.Type(), narrowed(v))
	case s.isString() && s.meaningOf(v) >= 0:
		return tftypes.NewValue(v.Type(), s.returnedText(s.meaningOf(v)))
	}
	return v
}

func (s *shape) returnedText(meaning int) string {
	spellings := s.leaf().meanings[meaning]
	text := spellings[len(spellings)-1]
	if s.is("subset") {
		return strings.Replace(`{"added":true,`+text[1:], ",}", "}", 1)
	}
	return text
}

func (s *shape) returnedMap(v tftypes.Value) tftypes.Value {
	if v.IsNull() && !s.serverKeys {
		return v
	}
	entries := map[string]tftypes.Value{}
	for key, entry := range as[map[string]tftypes.Value](v) {
		if s.semanticKeys && key != addedKey {
			key = strings.ToUpper(key)
		}
		entries[key] = s.elem.returned(entry)
	}
	if ty, _ := v.Type().(tftypes.Map); s.serverKeys {
		entries[addedKey] = s.elem.value(&setting{parts: make([]*setting, len(s.elem.fields))}, ty.ElementType)
	}
	return tftypes.NewValue(v.Type(), entries)
}

// otherEmptyForm turns null into empty, and empty into null.
func (s *shape) otherEmptyForm(v tftypes.Value) tftypes.Value {
	var empty tftypes.Value
	switch {
	case s.elem != nil:
		empty = s.value(new(setting), v.Type())
	case s.isString():
		empty = tftypes.NewValue(v.Type(), "")
	case s.isNumber():
		empty = tftypes.NewValue(v.Type(), 0)
	default:
		empty = tftypes.NewValue(v.Type(), false)
	}
	switch {
	case v.IsNull():
		return empty
	case v.Equal(empty):
		return tftypes.NewValue(v.Type(), nil)
	}
	return v
}

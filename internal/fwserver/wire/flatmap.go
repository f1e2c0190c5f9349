package wire

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// flat is a part of a flatmap, the state format before Terraform 0.12. Keys are
// dotted paths, "#" or "%" holds a collection's size, and every value is a string.
// A value's own text has the key "", and its children's keys begin with a dot.
type flat map[string]string

type flatDecoder struct {
	builder
	// gaps is how many more list elements may have no keys at all. Their number
	// costs the input nothing, so it is bounded.
	gaps int
}

func decodeFlatmap(n *tree.Node, state map[string]string) (tftypes.Value, error) {
	root := make(flat, len(state))
	for key, text := range state {
		root["."+key] = text
	}
	d := flatDecoder{gaps: 10_000 + len(state)}
	return d.object(n, root.split())
}

// split groups the keys of f's children by their first segment.
func (f flat) split() map[string]flat {
	parts := map[string]flat{}
	for key, text := range f {
		if key == "" {
			continue
		}
		head, _, _ := strings.Cut(key[1:], ".")
		if parts[head] == nil {
			parts[head] = flat{}
		}
		parts[head][key[1+len(head):]] = text
	}
	return parts
}

func (d *flatDecoder) value(n *tree.Node, f flat) (tftypes.Value, error) {
	text, isScalar := f[""]
	switch {
	case len(f) == 0, len(f) == 1 && isScalar && text == "" && n.Kind != tfvalue.String:
		return n.Null(), nil
	case n.Kind == tfvalue.Dynamic:
		return tftypes.Value{}, errors.New("a flatmap records no type for a dynamic value; convert it in a state upgrader")
	case isScalar != (n.Kind < tfvalue.Dynamic):
		return tftypes.Value{}, errWrongType(n)
	case isScalar:
		return scalar(n, text)
	case n.Kind == tfvalue.Map:
		return d.entries(n, f)
	}

	parts := f.split()
	size, sized := parts["#"][""]
	delete(parts, "#")
	switch {
	case n.Kind != tfvalue.Object:
		return d.items(n, parts, size, sized)
	case !sized:
		return d.object(n, parts)
	case size == "0":
		return n.Null(), nil
	case size == "1" && len(parts) <= 1: // a single block was a list or set of one
		var only flat
		for _, only = range parts {
			break
		}
		return d.object(n, only.split())
	}
	return tftypes.Value{}, errWrongType(n)
}

func (d *flatDecoder) object(n *tree.Node, parts map[string]flat) (v tftypes.Value, err error) {
	draft := tfvalue.NewDraft(n.Raw, len(n.Fields()))
	for _, field := range n.Fields() {
		if draft.Entries[field.Name], err = d.value(field, parts[field.Name]); err != nil {
			return v, within(err, n, field.Name, 0)
		}
	}
	return d.keyed(n, draft)
}

func (d *flatDecoder) entries(n *tree.Node, f flat) (v tftypes.Value, err error) {
	parts := map[string]flat{}
	if n.Elem.Kind > tfvalue.Dynamic {
		parts = f.split()
	} else { // the key is all of the rest, dots included
		for key, text := range f {
			parts[key[1:]] = flat{"": text}
		}
	}
	if parts["%"] == nil {
		delete(parts, "#") // the size, in the oldest states
	}
	delete(parts, "%")

	draft := tfvalue.NewDraft(n.Raw, len(parts))
	for key, part := range parts {
		if draft.Entries[key], err = d.value(n.Elem, part); err != nil {
			return v, within(err, n, key, 0)
		}
	}
	return d.keyed(n, draft)
}

func (d *flatDecoder) items(n *tree.Node, parts map[string]flat, size string, sized bool) (v tftypes.Value, err error) {
	count := len(parts)
	if sized {
		if count, err = strconv.Atoi(size); err != nil || count < 0 {
			return v, errors.New("the number of elements is malformed")
		}
	}
	if d.gaps -= max(0, count-len(parts)); d.gaps < 0 {
		return v, errors.New("there are far fewer elements than the state claims")
	}
	if n.Kind == tfvalue.Tuple && count != len(n.Fields()) {
		return v, errTupleLength(n)
	}

	// The elements of a set are filed under their hashes, and so are those of a list
	// that was once a set. Beyond a list's size lie only keys that were left behind.
	keys := slices.Sorted(maps.Keys(parts))
	indexed := n.Kind != tfvalue.Set && (len(parts) != count || parts["0"] != nil) || count == 0
	switch {
	case indexed:
		keys = keys[:0]
		for i := range count {
			keys = append(keys, strconv.Itoa(i))
		}
	case len(keys) < count:
		keys = append(keys, "#") // the one element with nothing in it
	}

	items := make([]tftypes.Value, len(keys))
	for i, key := range keys {
		if elem := n.Item(i); elem.Kind == tfvalue.Object && parts[key] == nil {
			items[i], err = d.object(elem, nil)
		} else {
			items[i], err = d.value(elem, parts[key])
		}
		if err != nil {
			return v, within(err, n, "", i)
		}
	}
	return d.sequence(n, items)
}

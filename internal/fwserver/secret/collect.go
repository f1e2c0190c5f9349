package secret

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// In returns the secrets of v, which need not have n's type.
func In(n *tree.Node, v tftypes.Value) Set {
	var s spellings
	s.value(n, v)
	return s.set()
}

// InStored returns the secrets of a state that was stored under another schema:
// what lies under the names that are secret in n.
func InStored(n *tree.Node, raw *tfprotov6.RawState) Set {
	var s spellings
	var document any
	decoder := json.NewDecoder(bytes.NewReader(raw.JSON))
	if decoder.UseNumber(); decoder.Decode(&document) == nil {
		s.document(n, document)
	}
	for key, text := range raw.Flatmap {
		at := n
		for name := range strings.SplitSeq(key, ".") {
			at = below(at, name)
		}
		if at.Is(tree.Secret) {
			s.text(text)
		}
	}
	return s.set()
}

// With returns the secrets of s, and texts too.
func (s Set) With(texts []string) Set {
	all := spellings(slices.Clone(s))
	for _, text := range texts {
		all.text(text)
	}
	return all.set()
}

// below describes a child of a value of n. A value may have children that the
// schema lacks, and they are as secret as their parent.
func below(n *tree.Node, name string) *tree.Node {
	if n.Elem != nil {
		return n.Elem
	}
	if child := n.Entry(name); child != nil {
		return child
	}
	return n
}

type spellings []string

func (s spellings) set() Set {
	slices.Sort(s)
	return Set(slices.Compact(s))
}

func (s *spellings) value(n *tree.Node, v tftypes.Value) {
	if !n.Has(tree.Secret) || !tfvalue.Present(v) {
		return
	}
	kind := tfvalue.KindOf(v.Type())
	for slot, part := range tfvalue.Parts(v) {
		s.value(below(n, slot.Key), part)
		// A key is often a common word, so it is masked only in the quotes that a path gives it.
		if kind == tfvalue.Map && n.Is(tree.Secret) && utf8.RuneCountInString(slot.Key) >= shortest {
			*s = append(*s, strconv.Quote(slot.Key))
		}
	}
	switch {
	case !n.Is(tree.Secret):
	case kind == tfvalue.String:
		s.text(tfvalue.Text(v))
	case kind == tfvalue.Number:
		s.number(tfvalue.Float(v))
	}
}

func (s *spellings) document(n *tree.Node, v any) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			s.document(below(n, ""), item)
		}
	case map[string]any:
		if n.Kind == tfvalue.Dynamic && v["type"] != nil && v["value"] != nil {
			content := *n // the words of its type are no secret
			content.Kind = tfvalue.Object
			s.document(&content, v["value"])
			return
		}
		for name, field := range v {
			s.document(below(n, name), field)
		}
	case string, json.Number:
		if n.Is(tree.Secret) {
			s.text(fmt.Sprint(v))
		}
	}
}

func (s *spellings) number(x *big.Float) {
	if tfvalue.CheckNumber(x) != nil || len(tfvalue.Decimal(x)) < shortest {
		return
	}
	f, _ := x.Float64()
	for _, text := range []string{tfvalue.Decimal(x), x.String(), fmt.Sprint(f), fmt.Sprintf("%f", f)} {
		s.text(text)
	}
}

func (s *spellings) text(text string) {
	if utf8.RuneCountInString(text) < shortest {
		return
	}
	*s = append(*s, text)
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	quoted := inner(strconv.Quote(text))
	asJSON, _ := json.Marshal(text) // a string always encodes
	// Formatting a value with %q quotes its already quoted String a second time.
	for _, escaped := range []string{quoted, inner(strconv.Quote(quoted)), inner(strconv.QuoteToASCII(text)), inner(string(asJSON))} {
		if escaped != text {
			*s = append(*s, escaped)
		}
	}
	if trimmed := strings.TrimSpace(text); trimmed != text {
		s.text(trimmed)
	}
}

// Package secret masks sensitive and write-only values in text that code other
// than the framework's has written.
package secret

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// shortest is the length from which a secret is masked. Shorter ones occur in
// ordinary words, and the gaps would give them away.
const shortest = 6

// Spellings holds secrets in each form in which a message may quote them.
type Spellings []string

// Collect adds the secrets of v.
func (s *Spellings) Collect(n *tree.Node, v tftypes.Value) {
	if !n.Has(tree.Secret) || !n.Fits(v) {
		return
	}
	n.Any(v, tree.Secret, func(n *tree.Node, v tftypes.Value) bool {
		if n.Is(tree.Secret) && n.Kind < tfvalue.List {
			s.value(v)
		}
		return false
	})
}

func (s *Spellings) value(v tftypes.Value) {
	switch kind := tfvalue.KindOf(v.Type()); {
	case !tfvalue.Present(v):
	case kind == tfvalue.String:
		s.text(tfvalue.Text(v))
	case kind == tfvalue.Number && tfvalue.CheckNumber(tfvalue.Float(v)) == nil:
		s.text(tfvalue.Decimal(tfvalue.Float(v)))
		s.text(tfvalue.Float(v).String())
	case kind.IsSequence():
		for _, item := range tfvalue.Items(v) {
			s.value(item)
		}
	case kind.IsKeyed():
		for _, field := range tfvalue.Fields(v) {
			s.value(field)
		}
	}
}

func (s *Spellings) text(text string) {
	if utf8.RuneCountInString(text) < shortest {
		return
	}
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	quoted := inner(strconv.Quote(text))
	asJSON, _ := json.Marshal(text) // a string always encodes
	// Formatting a value with %q quotes its already quoted String a second time.
	*s = append(*s, text, quoted, inner(strconv.Quote(quoted)), inner(string(asJSON)))
	if trimmed := strings.TrimSpace(text); trimmed != text {
		s.text(trimmed)
	}
}

// Masker returns the function that hides the secrets in a text.
func (s Spellings) Masker() func(string) string {
	// A secret may begin with another, and the replacer takes the first that matches.
	s = slices.SortedFunc(slices.Values(s), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, spelling := range slices.Compact(s) {
		pairs = append(pairs, spelling, tree.Hidden)
	}
	return strings.NewReplacer(pairs...).Replace
}

package explore

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// conceal marks the secret attributes of v, so that package render hides them.
func (s slot) conceal(v cty.Value) cty.Value {
	return s.rewrite(v, func(s slot, v cty.Value) (cty.Value, bool) {
		if s.secret && !s.block {
			return v.Mark(shape.Sensitive), true
		}
		return v, !s.holdsObjects()
	})
}

// shown is the place of the slot, without indexes if it is secret, as the keys of a map may be too.
func (s slot) shown() string {
	if s.secret {
		return s.name
	}
	return s.at
}

// secrets are the secret values that a provider has seen or made, those that Explore
// invented included. They are taken out of text that the provider wrote.
type secrets map[string]bool

// learn remembers the secrets in an unmarked value.
func (known secrets) learn(root slot, v cty.Value) {
	root.walk(v, func(s slot, v cty.Value) bool {
		switch {
		case !s.secret || !shape.Present(v):
		case v.Type() == cty.String:
			for _, spelling := range spellings(v.AsString()) {
				known[spelling] = true
			}
		case v.Type() == cty.Number && !blank(v):
			known[render.Value(v)] = true
		case v.CanIterateElements() && !s.isObject():
			for key := range v.Elements() {
				if key.Type() == cty.String { // A key is often a common word, so it is a secret only in quotes.
					known[strconv.Quote(key.AsString())] = true
				}
			}
		}
		return s.secret || s.holdsObjects()
	})
	delete(known, "")
}

// short is the length below which a secret may well be part of an ordinary word.
const short = 6

// spellings returns the forms in which an error may repeat a secret: quoted, as
// a request carried it, or line by line, since a diagnostic indents each one.
func spellings(secret string) []string {
	quoted := strconv.Quote(secret)
	inJSON, _ := json.Marshal(secret) // A string always has a JSON form.
	all := []string{
		strings.TrimSpace(secret), quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]),
		url.QueryEscape(secret), url.PathEscape(secret), base64.RawStdEncoding.EncodeToString([]byte(secret)),
	}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= short {
			all = append(all, line)
		}
	}
	return all
}

// mask hides the secrets in text, in either case. A short one must stand as a word, or no text would be left.
func (known secrets) mask(text string) string {
	if len(known) == 0 {
		return text
	}
	// The longest goes first, as one secret may begin with another.
	patterns := slices.SortedFunc(maps.Keys(known), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for i, secret := range patterns {
		patterns[i] = regexp.QuoteMeta(secret)
		if len(secret) < short && word.MatchString(secret) {
			patterns[i] = `\b` + patterns[i] + `\b`
		}
	}
	return regexp.MustCompile("(?i)"+strings.Join(patterns, "|")).ReplaceAllLiteralString(text, "(sensitive value)")
}

var word = regexp.MustCompile(`^\w+$`)

package semantic

import "strings"

// JSON compares documents by content. White space, the order of object keys, string
// escapes and the notation of numbers do not count. Numbers never pass through a float:
// 1e2 equals 100.0, and 9007199254740993 differs from 9007199254740992.
//
// Text is compared as Terraform compares it, in Unicode's normal form C, whether or not
// it is escaped.
//
// An object that repeats a key is not valid, because readers disagree on what it means.
// Nor is a document nested more than 10,000 deep. A number whose exponent is beyond
// 2^47 equals only the same spelling.
type JSON struct{}

// Equal reports whether a and b hold the same data.
func (JSON) Equal(a, b string) bool { return normalizer(compactJSON).equal(a, b) }

// Canonical returns compact JSON with sorted keys, or s itself if it is not valid.
func (JSON) Canonical(s string) string { return normalizer(compactJSON).canonical(s) }

// Validate gives the line, column and cause of the first fault in s.
func (JSON) Validate(s string) error {
	_, err := parseJSON(s)
	return err
}

// jsonValue is a tree so that sorting keys does not copy text once per level.
type jsonValue struct {
	key      string // canonical and quoted, in an object
	keyAt    int    // the key's offset in the source
	text     string // a canonical scalar, or the opening bracket
	children []jsonValue
}

func compactJSON(s string) (string, error) {
	root, err := parseJSON(s)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	b.Grow(len(s))
	root.write(&b)
	return b.String(), nil
}

func (v jsonValue) write(b *strings.Builder) {
	if v.key != "" {
		b.WriteString(v.key)
		b.WriteByte(':')
	}
	b.WriteString(v.text)
	for i := range v.children {
		if i > 0 {
			b.WriteByte(',')
		}
		v.children[i].write(b)
	}
	switch v.text {
	case "{":
		b.WriteByte('}')
	case "[":
		b.WriteByte(']')
	}
}

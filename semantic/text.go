package semantic

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IgnoreCase treats upper and lower case as the same, by Unicode's simple case folding.
type IgnoreCase struct{}

// Equal reports whether a and b differ at most in case.
func (IgnoreCase) Equal(a, b string) bool {
	// EqualFold alone takes all invalid bytes for the same character.
	return a == b || strings.EqualFold(a, b) && utf8.ValidString(a) && utf8.ValidString(b)
}

// Canonical replaces each letter by one fixed case of it, the lower for ASCII.
func (IgnoreCase) Canonical(s string) string {
	if !utf8.ValidString(s) {
		return s
	}
	return strings.Map(fold, s)
}

// fold is not ToLower, which keeps apart some letters that fold together, such as σ and ς.
func fold(r rune) rune {
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	if least <= unicode.MaxASCII {
		return unicode.ToLower(least)
	}
	return least
}

// TrimSpace ignores white space at both ends, such as the last line break of a heredoc or file.
type TrimSpace struct{}

// Equal reports whether a and b are the same once trimmed.
func (TrimSpace) Equal(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

// Canonical returns s trimmed.
func (TrimSpace) Canonical(s string) string { return strings.TrimSpace(s) }

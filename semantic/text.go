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
//
// It also equates a script with and without a leading blank line, though "#!" works only
// on the first line, and it ignores the indentation of that line. For scripts use [Lines].
type TrimSpace struct{}

// Equal reports whether a and b are the same once trimmed.
func (TrimSpace) Equal(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

// Canonical returns s trimmed.
func (TrimSpace) Canonical(s string) string { return strings.TrimSpace(s) }

// Lines compares text as editors on different systems save it. It ignores a byte order
// mark at the start, CRLF against LF, and whether the last line ends in a line break.
// Indentation, white space at the end of a line and blank lines all count.
//
// Use it only where the API ignores these too: converting a file from CRLF plans nothing.
type Lines struct{}

// Equal reports whether a and b have the same lines.
func (l Lines) Equal(a, b string) bool { return a == b || l.Canonical(a) == l.Canonical(b) }

// Canonical returns s with no byte order mark, and with LF after each line.
func (Lines) Canonical(s string) string {
	s = strings.TrimLeft(s, "\uFEFF")
	if s == "" {
		return "\n"
	}
	var b strings.Builder
	b.Grow(len(s) + 1)
	for line := range strings.Lines(s) {
		if text, ended := strings.CutSuffix(line, "\n"); ended {
			line = strings.TrimSuffix(text, "\r")
		}
		b.WriteString(line)
		if strings.HasSuffix(line, "\r") {
			b.WriteByte('\r') // or the line's own CR would read as half of a CRLF
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Package secret masks sensitive and write-only values in text that code other
// than the framework's has written.
//
// [In] collects the secrets of a value into a [Set], in each way that a message may
// quote them, and [Mask] hides them.
//
//	secrets := secret.In(root, config) // password = "hunter22"
//	secret.Mask(`bad login "hunter22"`, []secret.Set{secrets}) // bad login "(sensitive value)"
package secret

import (
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/internal/tree"
)

// shortest is the length from which a secret is masked. Shorter ones occur in
// ordinary words, and the gaps would give them away.
const shortest = 6

// Set holds secrets, sorted, in each form in which a message may quote them.
type Set []string

// Mask hides the secrets in text. It takes several sets so that one that serves
// many messages is sorted only once.
func Mask(text string, sets []Set) string {
	var masked strings.Builder
	copied := 0
	for i := 0; i+shortest <= len(text); {
		length := 0
		for _, s := range sets {
			length = max(length, s.longest(text[i:]))
		}
		if length > 0 {
			masked.WriteString(text[copied:i])
			masked.WriteString(tree.Hidden)
			copied = i + length
		}
		i += max(length, 1)
	}
	return masked.String() + text[copied:]
}

// longest returns the length of the longest secret with which text begins.
func (s Set) longest(text string) int {
	for len(text) >= shortest {
		i, found := slices.BinarySearch(s, text)
		if found {
			return len(text)
		}
		if i == 0 {
			break
		}
		// Whatever text begins with, the secret that sorts before it begins with too.
		before, shared := s[i-1], 0
		for shared < len(before) && before[shared] == text[shared] {
			shared++
		}
		text = text[:shared]
	}
	return 0
}

package semantic

import (
	"slices"
	"strings"
)

// JSONSubset is [JSON] for an API that fills in defaults and omits what is empty. After an
// operation, the held document stays if the API has only added members to its objects, at
// any depth, or dropped members that are null or empty.
//
// A plan compares as [JSON] does, so to add or remove a member in the configuration is
// still an update. The price is that a member which someone else adds is not seen as drift.
type JSONSubset struct{}

// Equal reports whether a and b hold the same data.
func (JSONSubset) Equal(a, b string) bool { return JSON{}.Equal(a, b) }

// Canonical returns compact JSON with sorted keys, or s itself if it is not valid.
func (JSONSubset) Canonical(s string) string { return JSON{}.Canonical(s) }

// Validate gives the line, column and cause of the first fault in s.
func (JSONSubset) Validate(s string) error { return JSON{}.Validate(s) }

// Forgives reports whether returned has all that held has, but for empty members: null,
// "", [], and objects with nothing else in them. False and 0 are not empty. A member that
// comes back must keep its value, even a null, and an array must keep its length and order.
func (JSONSubset) Forgives(held, returned string) bool {
	if held == returned {
		return true
	}
	part, err := parseJSON(held)
	if err != nil {
		return false
	}
	whole, err := parseJSON(returned)
	return err == nil && part.within(whole)
}

func (v jsonValue) within(whole jsonValue) bool {
	if v.text != whole.text {
		return false
	}
	if v.text != "{" {
		return slices.EqualFunc(v.children, whole.children, jsonValue.within)
	}
	for _, member := range v.children {
		i, returned := slices.BinarySearchFunc(whole.children, member.key, func(m jsonValue, key string) int {
			return strings.Compare(m.key, key)
		})
		if returned && !member.within(whole.children[i]) {
			return false
		}
		if !returned && member.hasContent() {
			return false
		}
	}
	return true
}

func (v jsonValue) hasContent() bool {
	switch v.text {
	case "null", `""`:
		return false
	case "[":
		return len(v.children) > 0
	case "{":
		return slices.ContainsFunc(v.children, jsonValue.hasContent)
	}
	return true
}

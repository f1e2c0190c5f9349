package validator

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// OneOf accepts only the given strings. They may be an API client's own string type.
func OneOf[S ~string](values ...S) String {
	allowed, quoted := normalize(values)
	return stringCheck{
		description: description{"must be one of", quoted},
		fault:       faultIf(len(values) == 0, "has a OneOf without values. List the allowed ones."),
		accepts:     func(s string) bool { return slices.Contains(allowed, s) },
		acceptsInOtherCase: func(s string) bool {
			return slices.ContainsFunc(allowed, func(a string) bool { return strings.EqualFold(a, s) })
		},
	}
}

// NoneOf accepts all strings but the given ones, such as the names that an API reserves.
func NoneOf[S ~string](values ...S) String {
	refused, quoted := normalize(values)
	return stringCheck{
		description: description{"must be none of", quoted},
		fault:       faultIf(len(values) == 0, "has a NoneOf without values. List the refused ones."),
		accepts:     func(s string) bool { return !slices.Contains(refused, s) },
	}
}

// normalize returns the values in the Unicode form that Terraform gives what is configured.
func normalize[S ~string](values []S) (normal, quoted []string) {
	normal, quoted = make([]string, len(values)), make([]string, len(values))
	for i, v := range values {
		normal[i] = norm.NFC.String(string(v))
		quoted[i] = strconv.Quote(normal[i])
	}
	return normal, quoted
}

// Length accepts strings of least to most Unicode code points, both included.
// For no upper bound, give [Unlimited].
func Length(least, most int) String {
	bounds := span{least, most}
	return stringCheck{
		description: bounds.describe("character"),
		fault:       bounds.fault(),
		accepts: func(s string) bool {
			n := utf8.RuneCountInString(s)
			return least <= n && n <= most
		},
	}
}

// Pattern accepts strings in which re finds a match; anchor it to match the whole.
// The requirement completes a sentence, as in "must start with a letter".
// If it is empty, messages show the expression.
func Pattern(re *regexp.Regexp, requirement string) String {
	if re == nil {
		return stringCheck{fault: "has a Pattern whose regular expression is nil. Give it one."}
	}
	if requirement == "" {
		return stringCheck{description: description{"must match the regular expression", []string{re.String()}}, accepts: re.MatchString}
	}
	return stringCheck{description: description{text: strings.TrimSuffix(requirement, ".")}, accepts: re.MatchString}
}

type stringCheck struct {
	description
	fault              string // what is wrong with the validator itself
	accepts            func(string) bool
	acceptsInOtherCase func(string) bool // optional
}

func (c stringCheck) ValidateString(_ context.Context, req StringRequest, resp *Response) {
	s := req.ConfigValue.ValueString()
	switch {
	case c.fault != "":
		resp.misuse(req.Path, "%s", c.fault)
	case isKnown(req.ConfigValue) && !c.accepts(s):
		resp.refuse(req.Path, c.description, c.hint(s))
	}
}

// hint names a cause that is hard to see, the more so as s is not shown.
func (c stringCheck) hint(s string) string {
	trimmed := strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	switch {
	case trimmed != s && c.accepts(trimmed):
		return " Remove the white space or invisible characters at its start or end."
	case c.acceptsInOtherCase != nil && c.acceptsInOtherCase(trimmed):
		return " Letter case matters."
	}
	return ""
}

func faultIf(wrong bool, fault string) string {
	if wrong {
		return fault
	}
	return ""
}

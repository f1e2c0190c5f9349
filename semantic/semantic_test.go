package semantic_test

import (
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/semantic"
)

type rule interface {
	semantic.Rule
	semantic.Canonicalizer
}

// Each class lists the spellings of one value, the canonical one first.
// Each invalid string maps to words that its error must have.
var rules = map[string]struct {
	rule    rule
	classes [][]string
	invalid map[string]string
}{
	"JSON": {semantic.JSON{}, jsonClasses, jsonInvalid},
	"IgnoreCase": {rule: semantic.IgnoreCase{}, classes: [][]string{
		{""}, {"key", "KEY", "\u212Aey"}, {"key "}, {"Σ", "σ", "ς"}, {"i", "I"}, {"İ"}, {"ı"}, {"ss"}, {"ß", "ẞ"},
		{"\xff"}, {"\xfe"}, {"\uFFFD"}, {"a\xff"}, {"A\xff"},
	}},
	"TrimSpace": {rule: semantic.TrimSpace{}, classes: [][]string{
		{"", " \n"}, {"a b", " a b\r\n", "\u00a0a b\t"}, {"a  b"}, {"A b"}, {"\xff", "\xff "}, {"\xfe"},
	}},
	"RFC3339": {semantic.RFC3339{}, [][]string{
		{"2030-01-01T00:00:00Z", "2030-01-01t00:00:00z", "2029-12-31T18:30:00.000-05:30", "2030-01-01T00:00:00-00:00"},
		{"2030-01-01T00:00:10Z", "2030-01-01T00:00:10.0Z"},
		{"2030-01-01T00:00:00.1Z", "2030-01-01T01:00:00.100+01:00"},
		{"2030-01-01T00:00:00.0000000001Z"}, {"2030-01-01T00:00:00.0000000002Z"}, {"2028-02-29T00:00:00Z"},
	}, map[string]string{
		"": "empty", "2030-01-01": "RFC 3339", "2030-01-01 00:00:00Z": "a T", "2030-01-01T00:00:00": "offset",
		"2030-01-01T0:00:00Z": "RFC 3339", "2030-01-01T00:00:00,1Z": "RFC 3339", "2030-01-01T00:00:00+24:00": "offset",
		"2030-02-29T00:00:00Z": "out of range", "2030-01-01T24:00:00Z": "out of range", "2016-12-31T23:59:60Z": "out of range",
		"2030-01-01T00:00:00Z\n": "white space", "\uFEFF2030-01-01T00:00:00Z": "BOM",
	}},
	"Duration": {semantic.Duration{}, [][]string{
		{"0s", "0", "-0h"}, {"1h30m0s", "90m", "1.5h", "+5400s"}, {"-1h30m0s", "-90m"}, {"1µs", "1us", "1000ns"}, {"1.001µs"},
	}, map[string]string{
		"": "empty", "17": "units", "7d": "24h", "2h 5m": "no spaces", "3000000h": "292 years",
		" 90m": "white space", "90m\r\n": "line break", "\uFEFF90m": "BOM", "90\u00a0m": "U+00A0",
	}},
	"IPAddress": {semantic.IPAddress{}, [][]string{
		{"10.0.0.1"}, {"10.0.0.2"}, {"::ffff:10.0.0.1", "::FFFF:a00:1"}, {"fe80::1", "FE80:0:0:0:0:0:0:0001"}, {"fe80::1%eth0"}, {"fe80::1%ETH0"},
	}, map[string]string{
		"": "empty", "010.0.0.1": "leading zeros", "10.0.0.1/32": "prefix", "10.0.0.1:80": "port", "10.0.0.256": "not an IP address",
		"10.0.0.1\t": "white space", "fe80::1%eth0\n": "white space", "10.0.0.1\u200b": "U+200B", "\uFEFF10.0.0.1": "BOM",
	}},
	"CIDR": {semantic.CIDR{}, [][]string{
		{"10.0.0.0/24"}, {"10.0.0.1/24"}, {"10.0.0.0/25"}, {"2001:db8::/32", "2001:DB8:0::0/32"},
	}, map[string]string{
		"": "empty", "10.0.0.0": "slash", "10.0.0.0/33": "at most 32", "10.0.0.0/24\n": "white space", "\uFEFF10.0.0.0/24": "BOM",
	}},
}

func TestEqualWithinClassesOnly(t *testing.T) {
	for name, tt := range rules {
		t.Run(name, func(t *testing.T) {
			class := map[string]string{}
			for _, spellings := range tt.classes {
				for _, s := range spellings {
					class[s] = spellings[0]
				}
			}
			for s := range tt.invalid {
				class[s] = s
			}
			for a, canonical := range class {
				if got := tt.rule.Canonical(a); got != canonical {
					t.Errorf("Canonical(%.80q) = %.80q, want %.80q", a, got, canonical)
				}
				for b := range class {
					if got := tt.rule.Equal(a, b); got != (canonical == class[b]) {
						t.Errorf("Equal(%.80q, %.80q) = %t", a, b, got)
					}
				}
			}
		})
	}
}

func TestValidate(t *testing.T) {
	for name, tt := range rules {
		validator, ok := tt.rule.(semantic.Validator)
		if ok != (tt.invalid != nil) {
			t.Errorf("%s is a Validator: %t", name, ok)
		}
		if !ok {
			continue
		}
		for _, spellings := range tt.classes {
			for _, s := range spellings {
				if err := validator.Validate(s); err != nil {
					t.Errorf("%s refuses %.80q: %v", name, s, err)
				}
			}
		}
		for s, cause := range tt.invalid {
			if err := validator.Validate(s); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s on %.80q gives %v, want an error with %q", name, s, err, cause)
			}
		}
		for _, s := range []string{"hunter2", " hunter2", `{"hunter2":1,"hunter2":2}`, `"hunter2`, "::1%hunter2/8/ "} {
			if err := validator.Validate(s); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s on %q gives %v, want an error that does not quote it", name, s, err)
			}
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, tt := range rules {
		for _, spellings := range tt.classes {
			if len(spellings[0]) < 100 {
				f.Add(spellings[0], spellings[len(spellings)-1])
			}
		}
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		for name, tt := range rules {
			equal, canonical := tt.rule.Equal(a, b), tt.rule.Canonical(a)
			if equal != tt.rule.Equal(b, a) || !tt.rule.Equal(a, a) {
				t.Errorf("%s is not symmetric and reflexive", name)
			}
			if equal && canonical != tt.rule.Canonical(b) {
				t.Errorf("%s gives equal strings different canonical forms", name)
			}
			if again := tt.rule.Canonical(canonical); again != canonical {
				t.Errorf("%s turns the canonical %q into %q", name, canonical, again)
			}
			if v, ok := tt.rule.(semantic.Validator); ok && v.Validate(a) != nil && (equal != (a == b) || canonical != a) {
				t.Errorf("%s relates an invalid string to another", name)
			}
		}
	})
}

package logging

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const masked = "***"

var (
	credential  = regexp.MustCompile(`auth|cookie|token|secret|pass|pwd|key|credential|signature|session|private|assertion|bearer|jwt|connectionstring|^(sig|code|otp|pin)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN]`)

	urlUser      = regexp.MustCompile(`(://)[^/?#\s"]*@`)
	urlParameter = regexp.MustCompile(`[?&#;][^?&#;=\s"]+=[^&#\s">]*`)
)

// masker hides credentials. It holds the user's extra names.
type masker []string

func fold(name string) string { return punctuation.ReplaceAllString(strings.ToLower(name), "") }

func (m masker) hides(name string) bool {
	name = fold(name)
	return credential.MatchString(name) || slices.ContainsFunc(m, func(extra string) bool { return fold(extra) == name })
}

// text masks the URLs within s. Redirects, links and errors carry signed ones, whole or relative.
func (m masker) text(s string) string {
	s = urlUser.ReplaceAllString(s, "${1}"+masked+"@")
	return urlParameter.ReplaceAllStringFunc(s, func(parameter string) string {
		name, value, _ := strings.Cut(parameter, "=")
		if m.hides(unescape(name)) || m.text(unescape(value)) != unescape(value) {
			return name + "=" + masked
		}
		return parameter
	})
}

func unescape(s string) string {
	plain, _ := url.QueryUnescape(s)
	return cmp.Or(plain, s)
}

// values masks headers or form fields.
func (m masker) values(all map[string][]string) map[string]string {
	safe := make(map[string]string, len(all))
	for name, values := range all {
		safe[name] = masked
		if !m.hides(name) {
			safe[name] = m.text(strings.Join(values, ", "))
		}
	}
	return safe
}

// json masks a decoded JSON value in place.
func (m masker) json(v any) any {
	switch v := v.(type) {
	case string:
		if inner, err := m.jsonBody([]byte(v)); err == nil && strings.Contains(inner, masked) {
			return inner // APIs often embed a document in a string.
		}
		return m.text(v)
	case []any:
		for i := range v {
			v[i] = m.json(v[i])
		}
	case map[string]any:
		for name := range v {
			if m.hides(name) {
				v[name] = masked
			} else {
				v[name] = m.json(v[name])
			}
		}
	}
	return v
}

package logging

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// shapes match what is a credential under any name. The first group is what comes before it, and
// the second what comes after.
var shapes = []*regexp.Regexp{
	regexp.MustCompile(`(://)[^/?#\s"]*(@)`),                                      // https://user:pw@host
	regexp.MustCompile(`(://)[^\s/:@\[]*:\d*[^\d\s/?#"][^\s"]*(@)`),               // the same, with / or # in the password
	regexp.MustCompile(`(^|[\s="'])[^\s:="']*:.*(@(?:tcp[46]?|unix|cloudsql)\()`), // user:pw@tcp(host)/db
	regexp.MustCompile(`(?i)(\bbearer\s+)[\w.~+/=-]+()`),                          // an Authorization header's value
	regexp.MustCompile(`()\beyJ[\w-]+(?:\.[\w-]*){2,}()`),                         // a JSON Web Token
	regexp.MustCompile(`(?s)(-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----).*()`),  // PEM, to the end
}

var (
	// bareLogin is user:pw@host without a scheme. A mail link and a pinned image look the same.
	bareLogin = regexp.MustCompile(`(^|[\s="'])[\w.-]+:[^\s/"][^\s"]*@(\w*)`)
	notLogin  = regexp.MustCompile(`^\W?mailto:|@sha\d+$`)

	urlParameter = regexp.MustCompile(`[?&#][^?&#;=\s"]+=[^&#\s">]*`)

	// introduction is a name that a value follows: --name, <name>, name= or name:. A colon counts
	// only before a space or a quote, as it may be that of a port.
	introduction = regexp.MustCompile(`(?:^|\s)--?[\w.-]+\s+|<[\w:.-]+>|[\w.-]+[\\"'\]]*\s*(?:=|:[\s\\"'{\[])`)
)

// text masks a string of any kind. APIs often embed a document in one, and redirects, links and
// errors carry signed URLs, whole or relative.
func (m masker) text(s string) string {
	if !strings.ContainsAny(s, ":=<.[ \t\n") {
		return s // a single word, as most are, has none of the forms below
	}
	if document, err := m.jsonBody([]byte(s)); err == nil && strings.Contains(document, masked) {
		return document
	}
	for _, shape := range shapes {
		s = shape.ReplaceAllString(s, "${1}"+masked+"${2}")
	}
	s = bareLogin.ReplaceAllStringFunc(s, func(login string) string {
		if notLogin.MatchString(login) {
			return login
		}
		return bareLogin.ReplaceAllString(login, "${1}"+masked+"@${2}")
	})
	return m.cutAtCredential(m.parameters(s))
}

// parameters masks the parameters of the URLs within s.
func (m masker) parameters(s string) string {
	announced := slices.ContainsFunc(urlParameter.FindAllString(s, -1), func(parameter string) bool {
		name, value, _ := strings.Cut(parameter, "=")
		return m.announces(unescape(name), unescape(value))
	})
	return urlParameter.ReplaceAllStringFunc(s, func(parameter string) string {
		name, value, _ := strings.Cut(parameter, "=")
		if m.hidesField(unescape(name), announced) || m.escapesSecret(value) {
			return name + "=" + masked
		}
		return parameter
	})
}

// escapesSecret reports whether percent-encoding keeps a secret in s from being seen.
func (m masker) escapesSecret(s string) bool {
	plain := unescape(s)
	return plain != s && m.text(plain) != plain
}

func unescape(s string) string {
	plain, _ := url.QueryUnescape(s)
	return cmp.Or(plain, s)
}

// cutAtCredential masks all that follows the name of a credential. In text of unknown syntax
// nothing tells where the value ends: it may hold spaces, quotes or several lines.
func (m masker) cutAtCredential(s string) string {
	for _, match := range introduction.FindAllStringIndex(s, -1) {
		before, name, after := s[:match[0]], s[match[0]:match[1]], s[match[1]:]
		isMaskedParameter := strings.TrimRight(before, "?&#") != before && strings.HasPrefix(after, masked)
		value, _, _ := strings.Cut(after, "&")
		isFirstOfForm := before == "" && strings.HasSuffix(name, "=")
		if !isMaskedParameter && (m.hides(name) || isFirstOfForm && m.escapesSecret(value)) {
			return before + name + masked
		}
	}
	return s
}

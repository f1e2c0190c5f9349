package logging

import (
	"encoding/hex"
	"regexp"
	"strings"
)

// shapes match what is a credential under any name. The first group is what comes before it, and
// the second what comes after.
var shapes = []*regexp.Regexp{
	regexp.MustCompile(`(://)[^\s/:\[]*:(?:\d*[^\d\s/?#"]|[/?#])[^\s"]*(@)`),       // a password, even with / or # in it
	regexp.MustCompile(`(://)[^/?#\s"]*(@)`),                                       // https://user:pw@host
	regexp.MustCompile(`(^|[\s="'])[^\s:="']*:.*(@(?:tcp[46]?|unix|cloudsql)\()`),  // user:pw@tcp(host)/db
	regexp.MustCompile(`(?i)(\bbearer\s+)[\w.~+/=-]+()`),                           // an Authorization header's value
	regexp.MustCompile(`(\bBasic\s+)[\w+/]{16,}=*()`),                              // the same, with a user and password
	regexp.MustCompile(`(\s(?:-u|--user)[\s=]+[^\s:]*:).*()`),                      // curl -u user:pw
	regexp.MustCompile(`(?is)(\b(?:password|identified\s.*?\bby)\s+)\\?['"$].*()`), // SQL
	regexp.MustCompile(`()\beyJ[\w-]+(?:\.[\w-]*){2,}()`),                          // a JSON Web Token
	regexp.MustCompile(`(?s)(-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----).*()`),   // PEM, to the end
}

var (
	// bareLogin is user:pw@host without a scheme. A mail link and a pinned image look the same.
	bareLogin = regexp.MustCompile(`(^|[\s="'(\[<>,;])[\w.@%+$-]*:/?[^\s/"][^\s"]*@(\w*)`)
	notLogin  = regexp.MustCompile(`^\W?mailto:|@sha\d+$`)

	urlParameter  = regexp.MustCompile(`(?:^|[?&#])[^?&#;=\s"]+=[^&#\s">]*`)
	percentEscape = regexp.MustCompile(`%(?:25)*[[:xdigit:]]{2}`)

	// introduction is a name that a value follows: --name, <name>, name= or name:.
	introduction = regexp.MustCompile(`\B--?[\w.-]+\s+|<[\w:.-]+[\s>]|[\w.-]+[\\"'\]]*\s*(?:=|:[\s\\"'{\[]?)`)
	firstWord    = regexp.MustCompile(`^\W{0,8}([\w./-]{0,100})`)
	port         = regexp.MustCompile(`^\d{1,5}\b`)
)

// text masks a string of any kind. APIs often embed a document in one, and redirects, links and
// errors carry signed URLs, whole or relative.
func (m masker) text(s string) string {
	if !strings.ContainsAny(s, ":=<.[%+ \t\n") {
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
	if s = m.cutAtCredential(m.parameters(s)); m.escapesSecret(s) {
		return masked
	}
	return s
}

// parameters masks the parameters of the URLs within s, or of the form that s is.
func (m masker) parameters(s string) string {
	for _, parameter := range urlParameter.FindAllString(s, -1) {
		name, value, _ := strings.Cut(parameter, "=")
		m.notice(unescape(name), unescape(value))
	}
	return urlParameter.ReplaceAllStringFunc(s, func(parameter string) string {
		name, value, _ := strings.Cut(parameter, "=")
		if m.hidesField(unescape(name)) || m.escapesSecret(value) {
			return name + "=" + masked
		}
		return parameter
	})
}

// escapesSecret reports whether percent-encoding keeps a secret in s from being seen.
func (m masker) escapesSecret(s string) bool {
	const deepest = 4 // Each level is a pass over the text, so what lies deeper is taken for a secret.
	plain := unescape(s)
	m.unescaped++
	return plain != s && (m.unescaped > deepest || m.text(plain) != plain)
}

// unescape is not url.QueryUnescape, which undoes one level, and none beside a stray percent sign.
func unescape(s string) string {
	return percentEscape.ReplaceAllStringFunc(strings.ReplaceAll(s, "+", " "), func(escape string) string {
		plain, _ := hex.DecodeString(escape[len(escape)-2:])
		return string(plain)
	})
}

// cutAtCredential masks all that follows the name of a credential. In text of unknown syntax
// nothing tells where the value ends: it may hold spaces, quotes or several lines.
func (m masker) cutAtCredential(s string) string {
	matches := introduction.FindAllStringIndex(s, -1)
	for _, match := range matches {
		m.notice(s[match[0]:match[1]], firstWord.FindStringSubmatch(s[match[1]:])[1])
	}
	for _, match := range matches {
		before, name, after := s[:match[0]], s[match[0]:match[1]], s[match[1]:]
		isMaskedParameter := endsWithAny(before, "?&#") && strings.HasPrefix(after, masked)
		isInAddress := strings.HasSuffix(name, ":") && (endsWithAny(before, ":/") || port.MatchString(after))
		if !isMaskedParameter && !isInAddress && m.hidesField(name) {
			return before + name + masked
		}
	}
	return s
}

func endsWithAny(s, characters string) bool { return strings.TrimRight(s, characters) != s }

package semantic

import (
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// URL compares absolute URLs after the normalisation of RFC 3986, section 6.2:
// HTTP://Example.com:80/a/../%7eb equals http://example.com/~b.
//
// It ignores the case of the scheme, the host and percent escapes, needless escapes, the
// segments "." and "..", and the notation of an IPv6 host. A character outside ASCII equals
// its escape. For http, https, ws, wss, ftp, ssh, ldap and ldaps it also ignores the
// default port, and takes an empty path for "/".
//
// All else counts: credentials, the case of the path, a final slash, %2F against a slash,
// the order of the query, and the fragment.
type URL struct{}

// Equal reports whether a and b are the same once normalised.
func (URL) Equal(a, b string) bool { return normalizer(normalURL).equal(a, b) }

// Canonical returns the normalised URL, or s itself if it is not valid.
func (URL) Canonical(s string) string { return normalizer(normalURL).canonical(s) }

// Validate says why s is not an absolute URL.
func (URL) Validate(s string) error { return normalizer(normalURL).validate(s) }

var defaultPorts = map[string]string{
	"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21", "ssh": "22", "ldap": "389", "ldaps": "636",
}

var (
	// urlParts cuts a URL as it was written, into credentials, host and port, path, and
	// the rest. A url.URL would not do: it drops an empty fragment, and can turn %2F into /.
	urlParts = regexp.MustCompile(`^[^:]+:(?:(//(?:[^/?#]*@)?)([^/?#]*))?([^?#]*)(.*)$`)
	// portFirst matches what follows the "scheme" of example.com:8080/path.
	portFirst       = regexp.MustCompile(`^\d{1,5}(/|$)`)
	percentEscape   = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	escapeOrForeign = regexp.MustCompile(`%[[:xdigit:]]{2}|[^[:ascii:]]+`)
	unreserved      = regexp.MustCompile(`^[\w.~-]$`)
)

func normalURL(s string) (string, error) {
	u, err := parseURL(s)
	if err != nil {
		return "", err
	}
	parts := urlParts.FindStringSubmatch(s)
	slashesAndUser, hostAndPort, path, rest := parts[1], parts[2], normalEscapes(parts[3]), parts[4]
	if slashesAndUser == "" { // as in mailto:ada@example.com
		return u.Scheme + ":" + path + normalEscapes(rest), nil
	}

	host := normalHost(strings.TrimSuffix(hostAndPort, ":"+u.Port()))
	defaultPort, wellKnown := defaultPorts[u.Scheme]
	if u.Port() != "" {
		number, err := strconv.ParseUint(u.Port(), 10, 16)
		if err != nil {
			return "", errors.New("the URL's port is out of range; the highest is 65535")
		}
		if port := strconv.FormatUint(number, 10); port != defaultPort {
			host += ":" + port
		}
	}
	if path == "" && wellKnown { // elsewhere it can count: in amqp, the slash names another virtual host
		path = "/"
	}
	return u.Scheme + ":" + normalEscapes(slashesAndUser+host) + withoutDotSegments(path) + normalEscapes(rest), nil
}

// parseURL is url.Parse, stricter and with errors that do not quote s.
func parseURL(s string) (*url.URL, error) {
	if err := checkToken(s); err != nil {
		return nil, err
	}
	switch {
	case !utf8.ValidString(s):
		return nil, errors.New("the URL holds bytes that are not UTF-8; write them as percent escapes")
	case strings.ContainsFunc(s, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }):
		return nil, errors.New("the URL holds a space, line break or control character; remove it, or write a space as %20")
	case strings.Contains(percentEscape.ReplaceAllString(s, ""), "%"):
		return nil, errors.New("the URL has a % that is not followed by two hexadecimal digits; write it as %25")
	}
	u, err := url.Parse(s)
	switch {
	case err != nil || bareIPv6(u):
		return nil, errors.New("the value is not a URL; write scheme://host:port/path, with an IPv6 host in brackets and credentials escaped by urlencode()")
	case u.Scheme == "" || portFirst.MatchString(u.Opaque):
		return nil, errors.New("the URL has no scheme; start it with one, such as https://")
	case u.Hostname() == "" && defaultPorts[u.Scheme] != "":
		return nil, errors.New("the URL has no host; write two slashes and the host after the scheme, as in https://example.com")
	}
	return u, nil
}

// bareIPv6 reports whether the host's own colons cannot be told from that of a port.
// Those of a list of hosts can, as in mongodb://a:1,b:2.
func bareIPv6(u *url.URL) bool {
	last := u.Host[strings.LastIndexByte(u.Host, ',')+1:]
	return !strings.HasPrefix(last, "[") && strings.Count(last, ":") > 1
}

func normalHost(host string) string {
	if literal, bracketed := strings.CutPrefix(host, "["); bracketed {
		// The zone, whose case counts, passes through with its escaped percent sign.
		if addr, err := netip.ParseAddr(strings.TrimSuffix(literal, "]")); err == nil {
			return "[" + addr.String() + "]"
		}
		return host
	}
	return strings.ToLower(normalEscapes(host)) // escaped first, so that only ASCII is lowered
}

// normalEscapes decodes the escapes of letters, digits and -._~, puts the others in upper
// case, and escapes what is not ASCII.
func normalEscapes(s string) string {
	return escapeOrForeign.ReplaceAllStringFunc(s, func(match string) string {
		if match[0] != '%' {
			return url.PathEscape(match)
		}
		if plain, err := url.PathUnescape(match); err == nil && unreserved.MatchString(plain) {
			return plain
		}
		return strings.ToUpper(match)
	})
}

// withoutDotSegments is not path.Clean, which also drops empty segments and a final slash.
func withoutDotSegments(path string) string {
	segments := strings.Split(path, "/")
	kept := []string{segments[0]} // the nothing before the first slash
	for i, segment := range segments[1:] {
		if segment == ".." && len(kept) > 1 {
			kept = kept[:len(kept)-1]
		}
		switch last := i == len(segments)-2; {
		case segment != "." && segment != "..":
			kept = append(kept, segment)
		case last: // "/a/." is "/a/"
			kept = append(kept, "")
		}
	}
	return strings.Join(kept, "/")
}

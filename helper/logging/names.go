package logging

import (
	"regexp"
	"slices"
	"strings"
)

// These match a folded name. When in doubt they match: a value that is masked for nothing costs
// less than a secret in a log.
var (
	credential = regexp.MustCompile(`auth|cookie|token|secret|pass|pwd|pswd|pword|phrase|key|credential|signature|session|sessid|private|` +
		`assertion|bearer|jwt|saml|dpop|verifier|ticket|hmac|onetime|preshared|mnemonic|pkcs|` +
		`conn(ection)?str|kubeconfig|dockerconfig|userdata|customdata|webhookur[il]|plaintext|^[th]?otp|(otp|psk|pw)\d*$`)

	// credentialWord is too short to look for within words: "pin" is in "shipping".
	credentialWord = regexp.MustCompile(`^(sig|[th]?otp|pin|psk|psw|pw|[mt2]fa|sas|dsn|pat|pfx|p12|jw[eks]|cv[cv]|seed|salt|proof|creds?)s?\d*$`)

	// A code is a credential, as device_code is, unless it is of a kind that is known not to be.
	code      = regexp.MustCompile(`codes?\d*$`)
	plainCode = regexp.MustCompile(`(status|error|err|exit|response|result|reason|http|country|region|currency|language|zip|post|postal|uni|^en|^de)codes?\d*$`)

	// In {"name": "DB_PASSWORD", "value": "…"}, name is a label and value is the content.
	label   = regexp.MustCompile(`(name|key|id|type|kind|path|field|header|label|variable|parameter|property|attribute|option|setting|title|param|env|var|^[kn])\d*$`)
	content = regexp.MustCompile(`value|^(v|val|default|contents?|text|(string|binary)?data)$`)
	secrecy = regexp.MustCompile(`secret|sensitive|secure|masked|encrypted|concealed|hidden`)
	yes     = regexp.MustCompile(`^(?i:true|yes|on|1)$`)
)

var (
	punctuation = regexp.MustCompile(`[^\pL\pN]`)
	wordStart   = regexp.MustCompile(`\p{Lu}\p{Ll}`)
	acronym     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

func fold(name string) string { return punctuation.ReplaceAllString(strings.ToLower(name), "") }

// words splits "X-adminOTPValue" into x, admin, otp and value.
func words(name string) []string {
	name = acronym.ReplaceAllString(wordStart.ReplaceAllString(name, " $0"), "$1 $2")
	return punctuation.Split(strings.ToLower(name), -1)
}

// hides reports whether name looks like a credential's.
func (m masker) hides(name string) bool {
	folded := fold(name)
	isSecretCode := code.MatchString(folded) && !plainCode.MatchString(folded)
	// A form, a header or a variable may put the name after a prefix, as in customer[tax_number].
	isExtra := slices.ContainsFunc(m.extra, func(extra string) bool { return fold(extra) != "" && strings.Contains(folded, fold(extra)) })
	return isSecretCode || isExtra || credential.MatchString(folded) || slices.ContainsFunc(words(name), credentialWord.MatchString)
}

// notice takes note if a field says that the content beside it is a secret, as
// name=DB_PASSWORD, type=SecureString and sensitive=true do.
func (m *masker) notice(name, value string) {
	switch {
	case m.announced:
	case yes.MatchString(value):
		m.announced = secrecy.MatchString(fold(name))
	case label.MatchString(fold(name)):
		m.announced = m.hides(value) || secrecy.MatchString(fold(value))
	}
}

// hidesField is hides for one of a group of fields, of which one may have announced a secret.
func (m masker) hidesField(name string) bool {
	return m.hides(name) || m.announced && content.MatchString(fold(name))
}

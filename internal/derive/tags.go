package derive

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/semantic"
)

// Options is a set of the words of a schema tag.
type Options uint16

// The options. Each of those before Stable sets the field of its name.
const (
	Required Options = 1 << iota
	Optional
	Computed
	Sensitive
	WriteOnly
	Unordered
	NullIsEmpty
	Stable
	Replace
	ReplaceUnlessImported
	Key
	Block
	Identity

	// Presence is the options that say who sets a value.
	Presence = Required | Optional | Computed
)

var optionNames = []string{
	"Required", "Optional", "Computed", "Sensitive", "WriteOnly", "Unordered", "NullIsEmpty",
	"Stable", "Replace", "ReplaceUnlessImported", "Key", "Block", "Identity",
}

// Has reports whether o has all of the others.
func (o Options) Has(others Options) bool { return o&others == others }

// Tags is what the struct tag of a field says about its attribute.
type Tags struct {
	Options
	Doc, Deprecated string
	Default         *string
	SemanticKeys    semantic.Rule
	ServerKeys      []string
	// StableUnless names the attributes of the same struct from which a computed one follows.
	StableUnless []string
}

var keys = []string{"schema", "default", "doc", "deprecated", "semantickeys", "serverkeys", "stableunless"}

// pair is more lenient than package reflect, to which `default: "1"` is no tag at all.
var pair = regexp.MustCompile(`([^\s:",;]+)\s*:\s*("(?:[^"\\]|\\.)*")`)

// ReadTags parses the tag of a field, and adds the options that a default implies.
func ReadTags(f *bind.Field, faults *Faults) (t Tags) {
	if strings.Trim(pair.ReplaceAllString(string(f.Tag), ""), " \t\r\n,;") != "" {
		faults.Add(f.Label, `has a malformed struct tag. Write each part as key:"value", as in schema:"optional" default:"443".`)
	}
	var seen []string
	pairs := pair.FindAllStringSubmatch(string(f.Tag), -1)
	for _, m := range pairs {
		key := strings.ToLower(m[1])
		value, err := strconv.Unquote(m[2])
		switch {
		case !slices.Contains(keys, key):
		case err != nil:
			faults.Add(f.Label, "has a %s tag that is not a Go string. Keep it on one line, and double each backslash.", key)
		case slices.Contains(seen, key):
			faults.Add(f.Label, "has two %s tags. Keep one.", key)
		case key == "schema":
			t.Options = readOptions(f.Label, value, faults)
		case key == "default":
			t.Default = &value
		case key == "doc":
			t.Doc = value
		case key == "deprecated":
			t.Deprecated = readDeprecation(value)
		case key == "semantickeys":
			t.SemanticKeys = readRule(f.Label, value, faults)
		case key == "serverkeys":
			t.ServerKeys = readPrefixes(f.Label, value, faults)
		case key == "stableunless":
			if t.StableUnless = words(value); len(t.StableUnless) == 0 {
				faults.Add(f.Label, `has a stableunless tag without a name. List the attributes that it follows from, as in stableunless:"content".`)
			}
		}
		seen = append(seen, key)
	}
	for _, m := range pairs {
		// A tag that looks like ours may be another library's, so it is a slip only where ours is missing.
		key := strings.ToLower(m[1])
		if i := slices.IndexFunc(keys, func(meant string) bool { return isTypo(key, meant) && !slices.Contains(seen, meant) }); i >= 0 {
			faults.Add(f.Label, "has the tag %s, which is not read. Spell it %s.", m[1], keys[i])
		}
		if option := optionOf(key); !t.Has(option) && strings.EqualFold(m[2], `"true"`) {
			faults.Add(f.Label, `has the tag %s, which is not read. Put it in the schema tag, as in schema:"%s".`, m[1], key)
		}
	}
	t.contradictions(f.Label, faults)
	if t.Default != nil && t.Options&Presence != Computed {
		t.Options |= Optional | Computed
	}
	return t
}

var joiners = strings.NewReplacer("_", "", "-", "")

// optionOf returns the option that word spells, or none.
func optionOf(word string) Options {
	i := slices.IndexFunc(optionNames, func(name string) bool { return strings.EqualFold(name, joiners.Replace(word)) })
	if i < 0 {
		return 0
	}
	return 1 << i
}

func readOptions(label, text string, faults *Faults) (o Options) {
	for _, word := range words(text) {
		option := optionOf(word)
		if option == 0 {
			faults.Add(label, "has the unknown option %+q in its schema tag. The options are %s. These are tags of their own: %s.",
				word, strings.ToLower(strings.Join(optionNames, ", ")), strings.Join(keys[1:], ", "))
		}
		o |= option
	}
	return o
}

// words splits the list in a tag.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

// readDeprecation returns the message to show. Other libraries write deprecated:"true".
func readDeprecation(text string) string {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "false":
		return ""
	case "true", "":
		return "This is deprecated, and may be removed in a later release."
	}
	return text
}

// keyRules are the rules that a semantickeys tag can name.
var keyRules = []semantic.Rule{
	semantic.IgnoreCase{}, semantic.TrimSpace{}, semantic.DNSName{}, semantic.URL{}, semantic.IPAddress{}, semantic.CIDR{},
	semantic.MAC{}, semantic.UUID{}, semantic.Decimal{}, semantic.Duration{}, semantic.RFC3339{},
	semantic.JSON{}, semantic.Lines{}, semantic.PEM{},
}

func readRule(label, text string, faults *Faults) semantic.Rule {
	word := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSpace(text), "{}"), "semantic.")
	var names []string
	for _, rule := range keyRules {
		name := reflect.TypeOf(rule).Name()
		if strings.EqualFold(name, joiners.Replace(word)) {
			return rule
		}
		names = append(names, name)
	}
	faults.Add(label, "has the unknown rule %+q in its semantickeys tag. Name one of %s, or set SemanticKeys in Annotate.", text, strings.Join(names, ", "))
	return nil
}

func readPrefixes(label, text string, faults *Faults) []string {
	prefixes := words(text)
	if len(prefixes) == 0 {
		faults.Add(label, `has a serverkeys tag without a prefix. List them, as in serverkeys:"sys/,internal/".`)
	}
	if i := slices.IndexFunc(prefixes, func(prefix string) bool { return strings.HasSuffix(prefix, "*") }); i >= 0 {
		faults.Add(label, "has %+q in its serverkeys tag, which holds prefixes and not patterns. Drop the star.", prefixes[i])
	}
	return prefixes
}

// isTypo reports whether a and b differ by one letter, or by a swap of two.
func isTypo(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// contradictions reports the first that the tags hold, as it may cause the others.
func (t Tags) contradictions(label string, faults *Faults) {
	switch hasDefault := t.Default != nil; {
	case t.Has(Block | Required):
		faults.Add(label, "is a block, which cannot be required. Drop required, and add validator.AtLeastOneOf() in Annotate.")
	case t.Has(Block) && (hasDefault || t.Options&(Computed|Stable) != 0):
		faults.Add(label, "is a block, which only the configuration can set. Drop block, or else computed, stable and default.")
	case t.Has(Required | Optional):
		faults.Add(label, "is both required and optional. Keep one.")
	case t.Has(Required | Computed):
		faults.Add(label, "is both required and computed. Keep one, or change required to optional.")
	case t.Has(Required) && hasDefault:
		faults.Add(label, "is required, so its default would never apply. Change required to optional, or drop the default.")
	case t.Has(WriteOnly) && (hasDefault || t.Has(Computed)):
		faults.Add(label, "is writeonly, so state cannot hold a computed value or a default. Drop one or the other.")
	case t.Has(WriteOnly) && t.Options&(Replace|ReplaceUnlessImported) != 0:
		faults.Add(label, "is writeonly, so no change to it can be seen. Put replace on a second attribute, such as a version number.")
	case t.Has(Key) && (t.Has(WriteOnly) || t.Has(Block) || t.Options&Presence == Computed):
		faults.Add(label, "is a key, so it must be an attribute that both configuration and state hold. Put key on a required or optional one.")
	}
}

// hasBehavior reports whether a tag besides schema and default changes what the attribute does.
func (t Tags) hasBehavior() bool {
	return t.SemanticKeys != nil || t.ServerKeys != nil || t.StableUnless != nil
}

// hasTags reports whether a struct tag says anything about an attribute.
func hasTags(tag reflect.StructTag) bool {
	t := ReadTags(&bind.Field{Tag: tag}, new(Faults))
	return t.Options != 0 || t.Doc != "" || t.hasBehavior()
}

// hidesName reports whether a struct tag has a tfsdk part that package reflect cannot find.
func hidesName(tag reflect.StructTag) bool {
	_, found := tag.Lookup("tfsdk")
	return !found && strings.Contains(strings.ToLower(string(tag)), "tfsdk")
}

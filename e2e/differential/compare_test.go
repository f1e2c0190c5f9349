package differential_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/e2e/differential/rpc"
)

// shape gives the types of the Terraform values in a response.
type shape struct{ value, identity cty.Type }

// answer is a response whose Terraform values have been decoded, as core would.
type answer struct {
	facts  map[string]string // with an entry for each leaf of each value
	values map[string]cty.Value
}

func (s shape) read(raw rpc.Answer) answer {
	a := answer{facts: raw.Facts, values: map[string]cty.Value{}}
	for key, data := range raw.Values {
		typ := s.value
		if strings.HasSuffix(key, "IdentityData") {
			typ = s.identity
		}
		v, err := ctymsgpack.Unmarshal(data, typ)
		if err != nil {
			a.facts[key] = "unreadable: " + err.Error()
			continue
		}
		a.values[key] = v
		a.addLeaves(key, v)
	}
	return a
}

// addLeaves takes a set for one leaf, as its elements have no names.
func (a answer) addLeaves(key string, v cty.Value) {
	if v.IsNull() || !v.IsKnown() || !v.CanIterateElements() || v.Type().IsSetType() {
		a.facts[key] = show(v)
		return
	}
	a.facts[key] = v.Type().FriendlyName()
	for index, element := range v.Elements() {
		a.addLeaves(key+"."+strings.Trim(show(index), `"`), element)
	}
}

// show writes two values alike exactly if core finds them equal.
func show(v cty.Value) string {
	typ := v.Type()
	switch {
	case !v.IsKnown() && typ == cty.DynamicPseudoType:
		return "unknown of any type"
	case !v.IsKnown():
		return "unknown"
	case v.IsNull():
		return "null"
	case typ == cty.String:
		return strconv.Quote(v.AsString())
	case typ == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	case typ == cty.Bool:
		return strconv.FormatBool(v.True())
	}
	var parts []string
	for index, element := range v.Elements() {
		if typ.IsObjectType() || typ.IsMapType() {
			parts = append(parts, index.AsString()+"="+show(element))
		} else {
			parts = append(parts, show(element))
		}
	}
	if typ.IsSetType() {
		slices.Sort(parts)
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func (a answer) failed() bool {
	for key := range a.facts {
		if strings.HasPrefix(key, "Diagnostics: ERROR") || key == "Error" {
			return true
		}
	}
	return false
}

// difference is a place where the answers disagree. An empty side means that it has nothing there.
type difference struct{ Key, Peer, Ours string }

func (d difference) String() string {
	return fmt.Sprintf("\n%s\n\tpeer:    %s\n\tisoform: %s", d.Key, d.Peer, d.Ours)
}

func compare(peer, ours answer) []difference {
	all := maps.Clone(peer.facts)
	maps.Copy(all, ours.facts)
	var differences []difference
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if peer.facts[key] != ours.facts[key] {
			differences = append(differences, difference{key, peer.facts[key], ours.facts[key]})
		}
	}
	return differences
}

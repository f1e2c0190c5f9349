// Package addr names resources and their instances as Terraform does.
package addr

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Resource names a resource or data block.
type Resource struct {
	Data       bool
	Type, Name string
}

func (r Resource) String() string {
	if r.Data {
		return "data." + r.Type + "." + r.Name
	}
	return r.Type + "." + r.Name
}

// Repetition is the way in which a block makes instances.
type Repetition int

// A block has one instance, or one for each index or key.
const (
	Once Repetition = iota
	Count
	ForEach
)

// Key tells the instances of a block apart. The zero Key is that of a block that is not repeated.
type Key struct {
	By    Repetition
	Index int
	Name  string
}

func (k Key) String() string {
	switch k.By {
	case Count:
		return "[" + strconv.Itoa(k.Index) + "]"
	case ForEach:
		return "[" + string(hclwrite.TokensForValue(cty.StringVal(k.Name)).Bytes()) + "]"
	default:
		return ""
	}
}

// Instance names one object.
type Instance struct {
	Resource
	Key Key
	// Deposed numbers, from 1, the objects that create_before_destroy has replaced but not yet deleted.
	Deposed int
}

func (i Instance) String() string {
	if i.Deposed > 0 {
		return fmt.Sprintf("%s%s (deposed %d)", i.Resource, i.Key, i.Deposed)
	}
	return i.Resource.String() + i.Key.String()
}

// Compare orders instances by block, then by key.
func Compare(a, b Instance) int {
	return cmp.Or(
		cmp.Compare(a.Resource.String(), b.Resource.String()),
		cmp.Compare(a.Key.By, b.Key.By),
		cmp.Compare(a.Key.Index, b.Key.Index),
		cmp.Compare(a.Key.Name, b.Key.Name),
		cmp.Compare(a.Deposed, b.Deposed),
	)
}

// Parse reads an address such as a.b, a.b[0] or data.a.b["k"].
func Parse(text string) (Instance, error) {
	invalid := fmt.Errorf(`%q is not a resource address. Write TYPE.NAME or data.TYPE.NAME, followed by [0] or ["key"] if the block is repeated`, text)
	steps, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return Instance{}, invalid
	}
	names := Names(steps)
	var in Instance
	switch {
	case len(names) == 3 && names[0] == "data":
		in.Resource = Resource{Data: true, Type: names[1], Name: names[2]}
	case len(names) == 2 && names[0] != "data":
		in.Resource = Resource{Type: names[0], Name: names[1]}
	default:
		return Instance{}, invalid
	}
	rest := steps[len(names):]
	if len(rest) == 0 {
		return in, nil
	}
	index, ok := rest[0].(hcl.TraverseIndex)
	if !ok || len(rest) > 1 {
		return Instance{}, invalid
	}
	if in.Key, ok = KeyOf(index.Key); !ok {
		return Instance{}, invalid
	}
	return in, nil
}

// KeyOf makes a Key of a string or a whole number that is not negative.
func KeyOf(v cty.Value) (Key, bool) {
	switch {
	case v.IsNull(), !v.IsKnown(), v.IsMarked():
		return Key{}, false
	case v.Type() == cty.String:
		return Key{By: ForEach, Name: v.AsString()}, true
	case v.Type() == cty.Number:
		n, accuracy := v.AsBigFloat().Int64()
		return Key{By: Count, Index: int(n)}, accuracy == big.Exact && n >= 0
	default:
		return Key{}, false
	}
}

// Names returns the names with which a traversal begins, up to its first index.
func Names(steps hcl.Traversal) []string {
	names := []string{steps.RootName()}
	for _, step := range steps[1:] {
		attr, ok := step.(hcl.TraverseAttr)
		if !ok {
			break
		}
		names = append(names, attr.Name)
	}
	return names
}

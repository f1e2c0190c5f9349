package funcs

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Scope is what the results of functions depend on, besides their arguments.
type Scope struct {
	// Planned is the time of the plan, or zero while validating.
	Planned time.Time
	// Applying is set once timestamp and uuid are known.
	Applying bool
	// Provided holds the provider's functions, by their full names.
	Provided map[string]function.Function
	// Unsupported is told, if it is set, of what Terraform can do and the kit cannot.
	// An error alone would not do, as try and can would swallow it.
	Unsupported func(what string)
}

// Builtin returns a new table of the functions that need no provider.
func Builtin() map[string]function.Function { return new(Table).In(Scope{}) }

// corePrefix may precede the name of any built-in function.
const corePrefix = "core::"

var commonByBothNames = byBothNames(common)

func byBothNames(functions map[string]function.Function) map[string]function.Function {
	both := maps.Clone(functions)
	for name, f := range functions {
		both[corePrefix+name] = f
	}
	return both
}

// Table holds all functions, for one scope after another. To copy the common ones for each would cost more than a small plan.
type Table struct {
	functions map[string]function.Function
	provided  map[string]function.Function // by the latest scope
}

// In returns the functions as they are in a scope. They hold until the next call.
func (all *Table) In(s Scope) map[string]function.Function {
	if all.functions == nil {
		all.functions = maps.Clone(commonByBothNames)
	}
	for name := range all.provided {
		delete(all.functions, name)
	}
	table := all.functions
	all.provided = s.Provided
	t := &templates{Scope: s, table: table}
	maps.Copy(table, byBothNames(map[string]function.Function{
		"plantimestamp":  knownIf(!s.Planned.IsZero(), func() string { return stamp(s.Planned) }),
		"rsadecrypt":     text2(s.rsadecrypt),
		"templatefile":   t.file(),
		"templatestring": t.inline(),
		"timestamp":      knownIf(s.Applying, func() string { return stamp(time.Now()) }),
		"uuid":           knownIf(s.Applying, UUID),
	}))
	maps.Copy(table, s.Provided)
	return table
}

func knownIf(known bool, result func() string) function.Function {
	return define(cty.String, nil, nil, func([]cty.Value) (cty.Value, error) {
		if !known {
			return cty.UnknownVal(cty.String), nil
		}
		return cty.StringVal(result()), nil
	})
}

// UUID returns 128 random bits, written as a UUID.
func UUID() string {
	b := make([]byte, 16)
	rand.Read(b)
	return formatUUID(b)
}

// leftOut holds bcrypt, which would need another library, and the functions that only OpenTofu has.
var leftOut = []string{"base64gunzip", "bcrypt", "cidrcontains", "urldecode"}

// LeftOut returns the calls in node to functions that a CLI has and the kit does not.
func LeftOut(node hclsyntax.Node) []*hclsyntax.FunctionCallExpr {
	var calls []*hclsyntax.FunctionCallExpr
	_ = hclsyntax.VisitAll(node, func(n hclsyntax.Node) hcl.Diagnostics {
		if call, ok := n.(*hclsyntax.FunctionCallExpr); ok && slices.Contains(leftOut, strings.TrimPrefix(call.Name, corePrefix)) {
			calls = append(calls, call)
		}
		return nil
	})
	return calls
}

func (s Scope) unsupported(what string) {
	if s.Unsupported != nil {
		s.Unsupported(what)
	}
}
